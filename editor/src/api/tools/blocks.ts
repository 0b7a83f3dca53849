// Blocks. A block's id is its file's path from the world's folder, a slash, and its name. Places and directions are in
// the world's axes unless they say otherwise.

import type { Vec3 } from "../declarations";
import type { Problem, Shape } from "../messages";

export type BlockMode = "add" | "subtract" | "intersect";
export type BlockShape = "box" | "cylinder" | "cone" | "sphere" | "ramp" | "stairs" | "arch";

/** Of one block, by their numbers. An edge is its two vertices. */
export interface Parts {
  vertices: number[];
  edges: [number, number][];
  faces: number[];
}

export type Reshaping =
  | { edit: "move"; by: Vec3 }
  /** Along its own axes, about its pivot. */
  | { edit: "resize"; size: Vec3 }
  | { edit: "push" | "extrude" | "inset" | "bevel"; amount: number }
  /** With no plane, it is across the middle of the first edge. */
  | { edit: "slice"; through?: Vec3; normal?: Vec3; keep?: "both" | "front" | "back" }
  | { edit: "merge" };

export type BlockCommand =
  /** With no `file`, it goes in blocks/main.toml, and the nodes that build that are added if they are lacking. */
  | {
      do: "add_block";
      shape: BlockShape;
      size: Vec3;
      sides?: number;
      /** The middle of its bottom, and its turns about X, Y and Z. */
      at: Vec3;
      angles?: Vec3;
      mode?: BlockMode;
      file?: string;
      /** A name in that file. */
      parent?: string;
    }
  | { do: "move_blocks" | "duplicate_blocks"; blocks: string[]; by: Vec3 }
  | { do: "turn_blocks"; blocks: string[]; pivot: Vec3; axis: Vec3; degrees: number }
  /** In its parent's axes, as they are written. */
  | { do: "place_block"; block: string; at: Vec3; angles: Vec3 }
  | ({ do: "reshape_block"; block: string } & Partial<Parts> & Reshaping)
  | { do: "set_block_mode"; blocks: string[]; mode: BlockMode }
  /** These are names in its file. With an empty `parent` it is at the top, and with no `before` it acts last. */
  | { do: "reorder_block"; block: string; parent: string; before?: string }
  | { do: "rename_block"; block: string; name: string }
  | { do: "delete_blocks" | "group_blocks" | "ungroup_blocks"; blocks: string[] }
  /** A `color`, such as "#a0522d", declares the material or changes it. */
  | { do: "paint_blocks"; blocks: string[]; faces?: number[]; material: string; color?: string }
  | { do: "color_block_material"; file: string; material: string; color: string };

export interface BlockFace {
  /** The outline, and then any holes. */
  loops: number[][];
  triangles: number[];
  normal: Vec3;
  material: string;
}

export interface ListedBlock {
  name: string;
  /** Empty at the top of its file. */
  parent: string;
  mode: BlockMode;
  /** As they are written. */
  at: Vec3;
  angles: Vec3;
  material: string;
  pivot: Vec3;
  axes: [Vec3, Vec3, Vec3];
  /** In its own axes. */
  bounds: [Vec3, Vec3];
  /** Its own solid, before any boolean. A group has none. */
  vertices: Vec3[];
  faces: BlockFace[];
}

export interface BlockFile {
  path: string;
  /** Whether a `blocks` node takes all of it. */
  isBuilt: boolean;
  /** With any, it has no blocks. */
  problems: Problem[];
  /** Colours are linear. */
  materials: { name: string; color: Vec3 }[];
  blocks: ListedBlock[];
}

/** What to draw in place of a mesh of the world. Places are from `origin`. */
export interface StandIn {
  node: string;
  id: string;
  origin: Vec3;
  shapes: Shape[];
}

export interface BlockQueries {
  blocks: [Record<string, never>, { version: number; files: BlockFile[] }];
  /** How the world's meshes would differ without those blocks. */
  hide_blocks: [{ blocks: string[] }, { replaced: StandIn[] }];
}
