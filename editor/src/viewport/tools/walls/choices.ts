// What the wall tool is set to, and what is selected.

import type { Vector3 } from "three";
import { create } from "zustand";
import type { OpeningShape } from "../../../api/tools/walls";

export type ModeName = "walls" | "room" | "door" | "window" | "select" | "image";

/** `index` is among the building's walls, or its openings. */
export interface Selected {
  building: string;
  part: "wall" | "opening";
  index: number;
}

export interface WallChoices {
  mode: ModeName;
  thickness: number;
  height: number;
  roof: boolean;
  /** In metres; 0 for none. */
  grid: number;
  door: OpeningShape;
  window: OpeningShape;
  selected?: Selected;
  /** The places on the reference image whose distance is to be typed, while it is being scaled. */
  measured?: Vector3[];
}

export const useWallChoices = create<WallChoices>(() => ({
  mode: "room",
  thickness: 0.3,
  height: 3,
  roof: true,
  grid: 0.5,
  door: { kind: "door", width: 1, height: 2.1, sill: 0, arch: false },
  window: { kind: "window", width: 1.2, height: 1.2, sill: 0.9, arch: false },
}));
