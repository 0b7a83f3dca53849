// What the brushes and the layers panel ask of the server, besides the command `brush`.

import type { Vec2 } from "../declarations";

export type LayerKind = "plants" | "forest" | "meadow" | "rocks" | "path" | "clearing" | "mask";

export type BrushToolCommand =
  /** `made` names the `sculpt` node of that terrain, or of the first. It is added if there is none, and so is a terrain. */
  | { do: "prepare_sculpt"; terrain?: string }
  /** With the terrain, the network and the materials that it needs. `color` is of a path's ground. */
  | { do: "add_layer"; kind: LayerKind; name?: string; assets?: string[]; color?: string }
  /** Paint that is the layer's alone moves, or goes, with it. */
  | { do: "rename_layer"; layer: string; name: string }
  | { do: "delete_layer"; layer: string }
  /** Into the group of the layer `beside`. The one that is above takes the ground. */
  | { do: "move_layer"; layer: string; beside: string; above: boolean };

/** A `sculpt` node holds offsets. A `paint` node holds nothing until its first stroke. */
export interface BrushTarget {
  path: string;
  holds: "offsets" | "mask" | "ids" | "nothing";
}

export interface BrushQueries {
  brush_targets: [Record<string, never>, { targets: BrushTarget[] }];
  /** The layers that take the ground at any of up to 64 places, and those of `within` that are not there. */
  overruling: [{ layer: string; places: Vec2[] }, { takenBy: string[]; outside: string[] }];
}
