import { create } from "zustand";

export interface Toast {
  id: number;
  tone: "note" | "error";
  text: string;
}

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

const MILLISECONDS = { note: 3000, error: 8000 };
let lastId = 0;

export function dismiss(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((one) => one.id !== id) }));
}

/** Shows a line for a few seconds. */
export function toast(text: string, tone: Toast["tone"] = "note"): void {
  const id = ++lastId;
  useToasts.setState(({ toasts }) => ({ toasts: [...toasts.filter((one) => one.text !== text), { id, tone, text }] }));
  setTimeout(() => dismiss(id), MILLISECONDS[tone]);
}
