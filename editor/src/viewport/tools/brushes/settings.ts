// How the two brushes are set, and what the last stroke had to say.

import { create } from "zustand";

export interface Tip {
  /** In metres. */
  radius: number;
  strength: number;
  falloff: number;
}

export interface SculptSettings extends Tip {
  way: "raise" | "lower" | "flatten" | "smooth" | "erase";
  /** A `sculpt` node. Without one, it is that of the terrain under the pointer. */
  target?: string;
}

export interface PaintSettings extends Tip {
  way: "paint" | "remove" | "smooth" | "erase";
  /** A layer or a `paint` node. */
  target?: string;
  amount: number;
  id: number;
  /** Whether a node that has no paint yet is to hold ids. */
  startsIds: boolean;
}

export const RADII = { min: 0.25, max: 250 };

export const useSculpt = create<SculptSettings>(() => ({ way: "raise", radius: 16, strength: 0.5, falloff: 0.8 }));

export const usePaint = create<PaintSettings>(() => ({
  way: "paint",
  radius: 12,
  strength: 1,
  falloff: 0.4,
  amount: 1,
  id: 1,
  startsIds: false,
}));

export const useStroke = create<{ underWay: boolean; warnings: string[] }>(() => ({ underWay: false, warnings: [] }));

export function warn(texts: string[]): void {
  const { warnings } = useStroke.getState();
  if (texts.some((text) => !warnings.includes(text))) {
    useStroke.setState({ warnings: [...new Set([...warnings, ...texts])] });
  }
}
