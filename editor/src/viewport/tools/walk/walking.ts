// What the walk and its panel share.

import { create } from "zustand";
import type { Build } from "./Body";

export type Deed = "door" | "window" | "remove";

export interface Walking extends Build {
  loading: boolean;
  locked: boolean;
  problem?: string;
  passable: string[];
  /** What the middle of the view is on. */
  aimedAt?: "wall" | "opening";
  perform?: (deed: Deed) => void;
}

export const useWalking = create<Walking>(() => ({
  height: 1.8,
  stepHeight: 0.4,
  slopeLimit: 45,
  loading: true,
  locked: false,
  passable: [],
}));
