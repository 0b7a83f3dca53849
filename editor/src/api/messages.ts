// What the server streams to a page.

import type { DataKind, Region, Vec2, Vec3 } from "./declarations";
import type { Outline } from "./outline";

export interface Problem {
  /** From the world's folder. Empty if it is not known, as `line` is then 0. */
  file: string;
  line: number;
  message: string;
  /** The path of the node that it is about, such as "pines/seeds". */
  node?: string;
}

/** The files. It comes first, and after each change. */
export interface StateMessage {
  kind: "state";
  revision: number;
  /** Rises only with the changes that may bear on what is built. */
  version: number;
  name: string;
  /** The labels of those steps. */
  undo?: string;
  redo?: string;
  unsaved: string[];
  /** Changed both here and on disk, in the same lines. Nothing is saved until they are resolved. */
  conflicts: string[];
  /** Such as that unsaved work was restored. */
  notices: string[];
  /** While the world's file cannot be read at all, this is the last that could, and `readable` is false. */
  outline?: Outline;
  readable: boolean;
  /** Of `croft serve`, in place of `undo` and `redo`: each user's own. */
  histories?: { user: string; undo?: string; redo?: string }[];
  /** Of `croft serve`: the files that only one user may change for now. */
  leases?: Lease[];
}

export interface Lease {
  file: string;
  user: string;
}

/** Of `croft serve`: whose page this is. */
export interface YouMessage {
  kind: "you";
  name: string;
  mayEdit: boolean;
}

/** One open page. */
export interface Person {
  number: number;
  name: string;
  mayEdit: boolean;
  /** What its camera looks at, and the node that it has selected. */
  focus?: Vec3;
  inspects: string;
}

export interface PeopleMessage {
  kind: "people";
  people: Person[];
}

/** How far this page's view has been brought up to a version. */
export interface StatusMessage {
  kind: "status";
  version: number;
  /** The serial of the last view that has been taken up. */
  view: number;
  /** With problems, it shows the world without its unfinished nodes, or the last good one. */
  showing: "current" | "without_unfinished" | "last_good" | "nothing";
  problems: Problem[];
  /** False once all that the view needs has been sent. */
  working: boolean;
  /** The nearest of the cells that are missing or outdated. */
  pending: CellName[];
}

export interface NodeResult {
  path: string;
  kind: DataKind;
  /** Of its first output, within the world's bounds. */
  count: number;
  /** Of its first item, if that has any. */
  attributes?: string[];
  seconds: number;
}

/** Of the whole world, worked out while the view needs nothing. */
export interface ResultsMessage {
  kind: "results";
  version: number;
  /** From 0 to 1. The rest comes only with 1. */
  progress: number;
  /** As `croft build` prints it. There is none for a world with problems, or without bounds. */
  digest?: string;
  instances?: number;
  nodes?: NodeResult[];
  warnings?: Problem[];
  /** Those that only building found. */
  problems?: Problem[];
}

/** Of a raster node in the graph that is open. */
export interface ThumbnailMessage {
  kind: "thumbnail";
  version: number;
  path: string;
  width: number;
  height: number;
  /** Rows from the north, where 0 stands for `low` and 255 for `high`. */
  levels: Uint8Array;
  low: number;
  high: number;
}

/** Covers x * size to (x + 1) * size, and likewise y. Places in a cell are from its south-west corner at height 0. */
export interface CellName {
  size: number;
  x: number;
  y: number;
}

export interface TextureUse {
  /** For the route `api/image/ID`. */
  image: string;
  wrap: ["repeat" | "clamp" | "mirror", "repeat" | "clamp" | "mirror"];
  nearest: boolean;
}

/** glTF's. Colours are linear. */
export interface Material {
  name: string;
  surface: string;
  color: [number, number, number, number];
  emissive: Vec3;
  metallic: number;
  roughness: number;
  alpha: "opaque" | "mask" | "blend";
  alphaCutoff: number;
  doubleSided: boolean;
  unlit: boolean;
  colorMap?: TextureUse;
}

export interface Shape {
  positions: Float32Array;
  /** Without them, faces are flat. */
  normals?: Float32Array;
  /** For the colour map, with its transform applied. As in glTF, v runs down the image. */
  uvs?: Float32Array;
  /** Four to a vertex. */
  colors?: Float32Array;
  indices: Uint32Array;
  material: Material;
}

export interface Asset {
  name: string;
  /** Changes with anything else in it. */
  hash: string;
  bounds: [Vec3, Vec3];
  /** Not empty for a thing with no model. */
  marker: string;
  shadows: boolean;
  cullDistance?: number;
  /** From the distance 0 up. An asset that declares none has simpler ones made for it. */
  lods: { distance: number; shapes: Shape[] }[];
}

/** It comes before the cells that need it. */
export interface CatalogMessage {
  kind: "catalog";
  assets: Asset[];
  /** Of the terrain. A texture repeats every `tile` metres, and `mean` is its mean linear colour. */
  materials: { name: string; roughness: number; tile: number; mean: Vec3; colorMap?: TextureUse }[];
}

/** A grid of vertices, in rows from the south-west. Each square is cut from its south-west corner to its north-east. */
export interface GroundPatch {
  node: string;
  xs: Float32Array;
  ys: Float32Array;
  heights: Float32Array;
  /** Three to a vertex. */
  normals: Int8Array;
  /** Three to a vertex, in sRGB: the blend of all its materials' mean colours. */
  colors: Uint8Array;
  /** For the materials that have textures, by their places in the catalog. */
  weights: { material: number; levels: Uint8Array }[];
  /** For each vertex, 1 if the square to its north-east is left out. */
  holes?: Uint8Array;
}

/** Replaces the cell's terrain. Far cells have fewer vertices, so their edges need skirts. */
export interface GroundMessage {
  kind: "ground";
  version: number;
  cell: CellName;
  patches: GroundPatch[];
}

export interface Instances {
  node: string;
  asset: string;
  ids: BigUint64Array;
  positions: Float32Array;
  /** x, y, z, w. */
  rotations: Float32Array;
  scales: Float32Array;
}

/** Replaces the cell's instances. Those too small to be seen from the eye are left out. */
export interface ThingsMessage {
  kind: "things";
  version: number;
  cell: CellName;
  instances: Instances[];
  /** Stands for the instances, beyond the view's budget. It has vertex colours. */
  proxy?: Shape;
}

/** Replaces the cell's meshes. */
export interface MeshesMessage {
  kind: "meshes";
  version: number;
  cell: CellName;
  meshes: { node: string; id: string; shapes: Shape[] }[];
}

export interface DropMessage {
  kind: "drop";
  cells: CellName[];
}

/** The output of the inspected node, around the view's focus. Places are from `origin`. */
export interface InspectionMessage {
  kind: "inspection";
  version: number;
  /** Empty if none is inspected. With a problem, there is nothing else. */
  wire: string;
  problem?: string;
  carries?: DataKind;
  origin: Vec3;
  /** What has been read of points or a raster. It is absent for data that is read whole. */
  region?: Region;
  items: string[];
  /** The columns that points can be shaded by, and the one that they are. */
  shades: string[];
  shade: string;
  /** The least and the greatest of `values`. */
  range: Vec2;
  /** For a column of texts: the text that each value stands for. */
  texts?: string[];
  /** The boxes of their bounds. */
  points?: { centers: Float32Array; rotations: Float32Array; sizes: Float32Array; values: Float32Array };
  /** Rows from the south-west, the first and the last of which lie on the edges of `region`. */
  raster?: { width: number; height: number; values: Float32Array };
  curves?: { closed: boolean; positions: Float32Array; controls: Uint32Array }[];
  meshes?: Shape[];
}

export interface ExportMessage {
  kind: "export";
  state: "running" | "done" | "failed" | "cancelled";
  progress: number;
  folder: string;
  digest?: string;
  instances?: number;
  seconds?: number;
  problems?: Problem[];
}

export type Message =
  | StateMessage
  | YouMessage
  | PeopleMessage
  | StatusMessage
  | ResultsMessage
  | ThumbnailMessage
  | CatalogMessage
  | GroundMessage
  | ThingsMessage
  | MeshesMessage
  | DropMessage
  | InspectionMessage
  | ExportMessage;
