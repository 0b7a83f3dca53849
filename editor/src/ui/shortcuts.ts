// Keys. A panel's own shortcuts work while the pointer is over it, or else while it has the focus.

import { type RefObject, useEffect, useRef } from "react";
import { create } from "zustand";

export interface Shortcut {
  /** Such as "F", "Ctrl+Shift+Z" or "Delete". Ctrl also stands for a Mac's Command. The first is the one shown. */
  keys: string[];
  label: string;
  run: () => void;
  /** Whether it also works in a text field. */
  whileTyping?: boolean;
}

/** By the title of their panel, for the list of shortcuts. */
export const useShortcutList = create<{ groups: ReadonlyMap<string, Shortcut[]> }>(() => ({ groups: new Map() }));

export function isTyping(event: Event): boolean {
  const typed = "textarea, select, input:not([type=checkbox], [type=radio], [type=range])";
  return event.target instanceof Element && event.target.matches(typed);
}

/** Whether the keys are meant for that panel. */
export function hasKeys(panel: HTMLElement): boolean {
  const chosen = document.querySelector("[data-keys]:hover") ?? document.activeElement?.closest("[data-keys]");
  return chosen === panel && !document.querySelector("dialog[open]");
}

function nameOf(event: KeyboardEvent): string {
  const key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  // Shift is how a sign such as "?" is typed, and so no part of its name.
  const shifted = event.shiftKey && /^[A-Z]/.test(key);
  return `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.altKey ? "Alt+" : ""}${shifted ? "Shift+" : ""}${key}`;
}

/** `panel` must have the attribute `data-keys`. With none, they work anywhere. */
export function useShortcuts(title: string, shortcuts: Shortcut[], panel?: RefObject<HTMLElement | null>): void {
  const latest = useRef(shortcuts);
  latest.current = shortcuts;
  useEffect(() => {
    useShortcutList.setState(({ groups }) => ({ groups: new Map(groups).set(title, latest.current) }));
    const onKey = (event: KeyboardEvent): void => {
      const shortcut = latest.current.find(({ keys }) => keys.includes(nameOf(event)));
      const isHere = !panel || (panel.current !== null && hasKeys(panel.current));
      if (shortcut && isHere && !event.defaultPrevented && (shortcut.whileTyping || !isTyping(event))) {
        event.preventDefault();
        shortcut.run();
      }
    };
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, [title, panel]);
}
