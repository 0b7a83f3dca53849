// How this browser likes the world drawn. It is remembered from one world to the next.

import { create } from "zustand";
import { persist } from "zustand/middleware";

export interface ViewSettings {
  /** Degrees clockwise from north, and above the horizon. */
  sunBearing: number;
  sunHeight: number;
  shadows: boolean;
  budget: number;
  cellBorders: boolean;
  navigation: boolean;
  workInProgress: boolean;
  /** Whether the selected node's output is drawn, and whether the instances make way for it. */
  output: boolean;
  outputAlone: boolean;
}

export const useViewSettings = create<ViewSettings>()(
  persist(
    (): ViewSettings => ({
      sunBearing: 245,
      sunHeight: 32,
      shadows: true,
      budget: 200_000,
      cellBorders: false,
      navigation: false,
      workInProgress: false,
      output: true,
      outputAlone: false,
    }),
    { name: "croft.view" },
  ),
);
