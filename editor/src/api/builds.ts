// What `croft serve` says of its builds.

import type { Region, Vec2 } from "./declarations";
import type { Problem } from "./messages";

export interface Changes {
  added: number;
  removed: number;
  moved: number;
  altered: number;
}

/** As in its build.json. */
export interface Build {
  number: number;
  folder: string;
  /** Seconds since 1970. */
  time: number;
  seconds: number;
  instances: number;
  cells: number;
  cells_built: number;
  digest: string;
  /** Of one that a user asked for. */
  region?: Region;
  user?: string;
  /** Its picture is at api/diff/NUMBER. */
  diff?: Changes & { against: number; same: boolean; cells: number; assets: (Changes & { name: string })[] };
}

/** The squares of the world's own grid. Each stands for the cells of all grids that start in it. */
export interface CellMap {
  cell_size: number;
  first_cell: Vec2;
  columns: number;
  rows: number;
  /** By rows from the south: f for fresh, s for stale and x for failed. */
  states: string;
}

export interface BuildReport {
  name: string;
  activity: "" | "plan" | "whole" | "region" | "queue";
  map: CellMap;
  queue: { region: Region; user: string }[];
  /** The newest first. */
  builds: Build[];
  problems: Problem[];
}

export interface BuildQueries {
  builds: [Record<string, never>, BuildReport];
  build_region: [{ region: Region }, BuildReport];
}
