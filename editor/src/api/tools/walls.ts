// The plan view and the walk.

import type { Region, Vec2, Vec3 } from "../declarations";
import type { Problem } from "../messages";

export interface PlanWall {
  from: Vec2;
  to: Vec2;
  thickness: number;
  /** The first and the last that it stands on. */
  storeys: Vec2;
}

export interface OpeningShape {
  kind: string;
  width: number;
  height: number;
  sill: number;
  arch: boolean;
}

export interface PlanOpening extends OpeningShape {
  at: Vec2;
  storey: number;
}

/** A `walls` node, with the straight curves that are wired to it, and the openings that have an `at`. */
export interface Building {
  name: string;
  thickness: number;
  height: number;
  storeys: number;
  /** Of its ground floor. */
  level: number;
  roof: boolean;
  walls: PlanWall[];
  openings: PlanOpening[];
}

export interface Reference {
  /** From the world's folder. */
  file: string;
  center: Vec2;
  width: number;
  yaw: number;
  opacity: number;
}

export interface Plan {
  buildings: Building[];
  /** `hash` changes with the picture's bytes. */
  reference?: Reference & { hash: string };
  problems: Problem[];
}

/** Triangles are nine numbers each, from the region's south-west corner at height 0. */
export interface Collision {
  version: number;
  region: Region;
  /** The terrain, and all that is closed. */
  solids: Float32Array;
  sheets: Float32Array;
  hasTerrain: boolean;
  /** Outputs with solids here that say nothing of a collider, and so have none. */
  passable: string[];
}

/** Triangles, from the region's south-west corner: of the largest island, and of all others. */
export interface Navigation {
  version: number;
  region: Region;
  largest: Float32Array;
  others: Float32Array;
}

export type WallCommand =
  /** They join the building that they touch, or start one at their mean height. `made` is its name. */
  | { do: "draw_walls"; through: Vec3[]; closed: boolean; thickness?: number; height?: number; roof?: boolean }
  | ({ building: string } & (
      | { do: "move_corners"; moves: { from: Vec2; to: Vec2 }[] }
      | { do: "delete_wall"; from: Vec2; to: Vec2 }
      | { do: "delete_building" }
      | { do: "set_roof"; on: boolean }
      | { do: "set_floor_level"; level: number }
      /** With no `index` it is a new one, and `made` is its index. */
      | ({ do: "set_opening"; index?: number } & Partial<PlanOpening>)
      | { do: "delete_opening"; index: number }
    ))
  /** With no `image`, it is removed. `bytes`, in base64, become a new file with a name like the image's. */
  | { do: "set_reference"; image?: Reference; bytes?: string };

export interface WallQueries {
  plan: [Record<string, never>, Plan];
  reference_image: [{ file: string }, { bytes: Uint8Array<ArrayBuffer> }];
  collision: [{ at: Vec2 }, Collision];
  navigation: [{ at: Vec2 }, Navigation];
}
