// What the stage tells the controls that lie over it.

import { create } from "zustand";
import type { Vec3 } from "../api/declarations";
import type { CameraMode } from "./camera/Rig";

export interface Readout {
  mode: CameraMode;
  heading: number;
  instances: number;
  cells: number;
  proxies: number;
  /** Whether the world has nothing to draw. */
  empty: boolean;
  underPointer?: Vec3;
  /** Set if the browser cannot draw at all. */
  unsupported?: boolean;
}

export const useReadout = create<Readout>(() => ({
  mode: "orbit",
  heading: 0,
  instances: 0,
  cells: 0,
  proxies: 0,
  empty: true,
}));
