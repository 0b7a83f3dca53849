// What the graph panel alone needs to know, until another graph is opened.

import { create } from "zustand";
import type { WireEnd } from "../../api/commands";
import type { DataKind, Vec2 } from "../../api/declarations";
import type { Box } from "./geometry";

/** A wire with one end loose. */
export type Loose = { carries: DataKind[] } & ({ from: { node: string; output: string } } | { to: WireEnd });

/** `at` is on the screen. */
export type Popup = { at: Vec2 } & (
  | { kind: "add"; loose?: Loose }
  | { kind: "find" | "menu" | "collapse" }
  | { kind: "note"; node: string }
);

export interface Local {
  unfolded: ReadonlySet<string>;
  /** Where nodes and comments have been dragged to, until the server has them there. */
  movedNodes: ReadonlyMap<string, Vec2>;
  movedComments: ReadonlyMap<string, Box>;
  /** The ids of the link or the comment that is selected, in place of nodes. */
  link?: string;
  comment?: string;
  /** The ids of the node or the comment whose title is being typed. */
  renaming?: string;
  retitling?: string;
  popup?: Popup;
}

const FRESH: Local = { unfolded: new Set(), movedNodes: new Map(), movedComments: new Map() };

export const useLocal = create<Local>(() => FRESH);

export function resetLocal(): void {
  useLocal.setState(FRESH, true);
}

export function closePopup(): void {
  useLocal.setState({ popup: undefined });
}
