// What the block tool is set to, and what it tells its panel.

import type { Vector3 } from "three";
import { create } from "zustand";
import type { BlockShape } from "../../../api/tools/blocks";
import type { Rig } from "../../camera/Rig";
import type { GizmoMode } from "../../gizmo/Gizmo";

export interface BlockOptions {
  /** What a drag draws. With none, it selects and edits. */
  shape?: BlockShape;
  mode: "add" | "subtract";
  sides: number;
  /** In metres; 0 for none. */
  grid: number;
  gizmo: GizmoMode;
  figure: boolean;
  /** Of an extrusion, an inset or a bevel. */
  amount: number;
}

export const useBlockOptions = create<BlockOptions>(() => ({
  shape: "box",
  mode: "add",
  sides: 16,
  grid: 0.25,
  gizmo: "move",
  figure: true,
  amount: 0.25,
}));

const FINEST_METRES = 0.001;

export function onGrid(metres: number): number {
  const step = useBlockOptions.getState().grid || FINEST_METRES;
  return Number((Math.round(metres / step) * step).toFixed(6)) + 0;
}

export interface Label {
  place: Vector3;
  text: string;
  /** The axis that it measures along, or else it tells of a drag. */
  axis?: number;
}

export interface BlockNotes {
  rig?: Rig;
  dimensions: Label[];
  change?: Label;
  /** Why the drag's latest step was not taken. */
  refusal?: string;
  /** What to do next, while drawing. */
  prompt?: string;
}

export const useBlockNotes = create<BlockNotes>(() => ({ dimensions: [] }));

export function inMetres(metres: number): string {
  return `${Number(metres.toFixed(3))} m`;
}
