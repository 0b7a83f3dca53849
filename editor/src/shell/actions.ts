import { send } from "../state/editing";

/** A field commits when it loses the focus, so its command goes before the next. */
export function commitTyping(): void {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    field.blur();
  }
}

export function save(): void {
  commitTyping();
  void send({ do: "save" });
}

export function undo(): void {
  void send({ do: "undo" });
}

export function redo(): void {
  void send({ do: "redo" });
}
