// The curve tool and the palette. A place at height 0 is on the ground.

import type { Given } from "../commands";
import type { Vec2, Vec3 } from "../declarations";

/** x, y, z, and the widths to the left and to the right. */
export type Vertex = [number, number, number, number, number];

export interface ControlPoint {
  /** Among the points as they are written. Commands take this. */
  index: number;
  /** In the curve's first path. */
  vertex: number;
  corner: boolean;
  /** The derivatives of the spans beside it, or 0 at an end. */
  arriving: Vec3;
  leaving: Vec3;
}

export interface DrawnCurve {
  /** Of a file in `curves/`; or `@` and the name of a `curve` node. */
  name: string;
  isNode: boolean;
  tags: string[];
  closed: boolean;
  smooth: boolean;
  /** How many points are written. */
  written: number;
  /** The curve, and then its holes. */
  paths: Vertex[][];
  points: ControlPoint[];
}

/** What a curve may be: one of its tags. */
export interface CurveKind {
  name: string;
  doc: string;
  /** Whether its heights come from the ground alone. */
  grounded: boolean;
  /** Those whose settings tune it. There are none until it is first used. */
  nodes: string[];
}

/** A preset or a subgraph. One that takes nothing is copied to a point. */
export interface Offer {
  type: string;
  doc: string;
  takes: "area" | "curve" | "point" | "nothing";
  preset: boolean;
}

export interface Placed {
  name: string;
  type: string;
  /** An entry of `[[placements]]`, which has settings of its own and no `nodes`. */
  isLayer: boolean;
  nodes: string[];
  curves: string[];
  site?: Vec3;
}

export interface CurveListing {
  version: number;
  curves: DrawnCurve[];
  kinds: CurveKind[];
  offers: Offer[];
  placed: Placed[];
}

export type CurveCommand =
  /** `made` is its name. A kind that the world has no rules for is given them. */
  | { do: "draw_curve"; through: Vec3[]; closed?: boolean; kind?: string; replaces?: string }
  | ({ curve: string } & (
      | ({ do: "set_curve"; key: string } & Given)
      | { do: "set_curve_kind"; kind: string }
      | { do: "rename_curve"; name: string }
      | { do: "delete_curve" }
      /** `radius` resizes it, to that mean distance of its points from their middle. */
      | { do: "move_curve"; by: Vec2; radius?: number }
      | { do: "move_curve_point" | "insert_curve_point"; index: number; at: Vec3 }
      | { do: "delete_curve_point"; index: number }
      | ({ do: "set_curve_point"; index: number; key: string } & Given)
    ))
  /** An offer: on a curve, or else at a place, where a circle is drawn if it needs one. `made` is its name. */
  | { do: "drop"; type: string; at: Vec3; radius?: number; curve?: string }
  | { do: "move_placed"; name: string; at: Vec3 }
  | { do: "delete_placed"; name: string };

export interface CurveQueries {
  curves: [Record<string, never>, CurveListing];
}
