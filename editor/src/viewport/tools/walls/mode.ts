// What one of the wall tool's ways of working is.

import type { Object3D, Vector3 } from "three";
import type { Tool } from "../tool";

export interface Label {
  at: Vector3;
  text: string;
  /** Whether it shows what is being typed. */
  typed?: boolean;
}

/** Drawn over the plan. Its marks have their places from `origin`. */
export interface Sketch {
  marks: Object3D[];
  labels: Label[];
}

export interface Mode extends Tool {
  /** Says whether it has used the key. */
  key?(name: string): boolean;
  sketch(origin: Vector3): Sketch;
}

export function metres(length: number): string {
  return `${Number(length.toFixed(2))} m`;
}
