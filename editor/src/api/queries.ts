// The routes that change no file of the world: what each takes, and what it answers.

import type { BuildQueries } from "./builds";
import type { DataKind, NodeType, Region, Value, Vec2, Vec3 } from "./declarations";
import type { BlockQueries } from "./tools/blocks";
import type { BrushQueries } from "./tools/brushes";
import type { CurveQueries } from "./tools/curves";
import type { InstanceQueries } from "./tools/instances";
import type { WallQueries } from "./tools/walls";

/** What a page looks at, and so is sent. */
export interface View {
  eye: Vec3;
  /** Cells are sent nearest to this first. */
  focus: Vec3;
  /** The most instances to hold. Further cells come as proxies. */
  budget: number;
  /** "path" or "path.output"; and the name of one of its items, or else all. */
  inspect?: { wire: string; shade?: string; item?: string };
  /** What goes before the paths of the nodes that are to have thumbnails. */
  scope?: string;
}

export interface TablePage {
  version: number;
  carries: DataKind;
  columns: { name: string; numeric: boolean }[];
  total: number;
  /** Set if there are too many rows in the world, and these are the ones around `near`. */
  region?: Region;
  /** As text. */
  rows: string[][];
  /** For each row, where it is in the world. */
  places?: Vec3[];
}

export interface Verdict {
  node: string;
  type: string;
  file: string;
  line: number;
  position: Vec3;
  settings: Record<string, Value>;
  values: Record<string, Value>;
}

/** As `croft explain --json` prints it, nearest first. */
export interface Explanation {
  points: {
    x: number;
    y: number;
    z: number;
    dropped_by: string | null;
    why: Verdict | null;
    path: string[];
    instances: { id: string; asset: string }[];
  }[];
  silent_sources: Verdict[];
}

export interface Queries extends BuildQueries, BlockQueries, BrushQueries, CurveQueries, InstanceQueries, WallQueries {
  /** The latest, for a script that has no stream. */
  revision: [Record<string, never>, { revision: number }];
  types: [Record<string, never>, { nodes: NodeType[] }];
  view: [Partial<View> & { page: string; serial: number }, Record<string, never>];
  table: [
    { wire: string; item?: string; near: Vec2; sort?: string; descending?: boolean; first: number; count: number },
    TablePage,
  ];
  explain: [{ at: Vec2; radius: number }, Explanation];
  /** Those nodes as TOML, for the command `paste`. */
  copy: [{ graph: string; nodes: string[] }, { text: string }];
  /** The files with those endings in the world's and the asset folders, as paths from the folder of `from`. */
  files: [{ endings: string[]; from?: string }, { files: string[] }];
  /** Builds the world as it is now, saved or not. `folder` is from the world's. Export messages follow. */
  export: [{ folder: string; formats: string[]; region?: Region }, Record<string, never>];
  cancel_export: [Record<string, never>, Record<string, never>];
}
