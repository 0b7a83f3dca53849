// What the page may ask to have changed. Each is one step of undo, unless it is part of a gesture.

import type { Value, Vec2 } from "./declarations";
import type { Problem } from "./messages";
import type { BlockCommand } from "./tools/blocks";
import type { BrushToolCommand } from "./tools/brushes";
import type { CurveCommand } from "./tools/curves";
import type { InstanceCommand } from "./tools/instances";
import type { WallCommand } from "./tools/walls";

/** A value, or its TOML where JSON would not do. With neither, the key is removed. */
export interface Given {
  value?: Value;
  toml?: string;
}

/** Empty for the world's own. */
interface InGraph {
  graph: string;
}

export interface Position {
  node: string;
  at: Vec2;
}

export interface WireEnd {
  node: string;
  key: string;
  /** For a pin of an expression: the `@name` that it stands for. */
  reference?: string;
}

export type GraphCommand = InGraph &
  (
    | {
        /**
         * Its name is made from its type unless one is given. Required parameters get values that work, and `area`
         * the world's bounds. `from` is wired to its first input that fits, and its first output that fits to `to`.
         */
        do: "add_node";
        type: string;
        name?: string;
        at?: Vec2;
        from?: { node: string; output: string };
        to?: WireEnd;
      }
    /** `key` is a path of keys from the node's own table. Setting an asset of the library also declares it. */
    | ({ do: "set"; node: string; key: string[] } & Given)
    /**
     * Refused if the kinds differ, or it would close a cycle. It replaces the input's wires unless `add` is set. On a
     * parameter it writes `@name`; on an expression that has no `reference` given, it adds a term.
     */
    | { do: "connect"; from: string; output: string; to: WireEnd; add?: boolean }
    /** Only plain wires, and expressions that are one name alone, can be taken away. */
    | { do: "disconnect"; wires: { from: string; output: string; to: WireEnd }[] }
    /** Plain wires from them go too. `comments` are ids. */
    | { do: "delete_nodes"; nodes: string[]; comments?: string[] }
    | { do: "bypass"; nodes: string[]; on: boolean }
    /** Nothing in the world moves, and wires, paint, bakes and hand edits follow. */
    | { do: "rename_node"; node: string; name: string }
    | { do: "set_note"; node: string; note: string }
    /** `text` is TOML with a table `nodes`. Names that are taken are changed. `at` is for their top left corner. */
    | { do: "paste"; text: string; at: Vec2 }
    /** Into graphs/NAME.toml, and one node of that type. Nothing in the world moves. */
    | { do: "collapse"; nodes: string[]; name: string }
    /** Makes a parameter of the graph from a node's setting, with its limits and help. */
    | { do: "expose"; node: string; key: string; name?: string }
    /** `key` is "default", "min", "max" or "doc". Giving a default to a new name declares it. */
    | ({ do: "set_parameter"; name: string; key: string } & Given)
    /** Its uses get its value. */
    | { do: "delete_parameter"; name: string }
    /** Copies the preset `graph` to the world's graphs folder, where it can be changed. */
    | { do: "copy_preset" }
    // These two change only canvas.toml, and evaluate nothing.
    | { do: "move_nodes"; positions: Position[]; comments?: { id: string; at: Vec2 }[] }
    | { do: "set_comment"; id?: string; text: string; at: Vec2; size: Vec2 }
  );

export type WorldCommand =
  | ({ do: "set_world"; key: string } & Given)
  /** `key` is a path of keys; with an empty one, it is the whole entry that is set or removed. */
  | ({ do: "set_asset" | "set_material" | "set_layer"; name: string; key: string[] } & Given);

/** Its dabs are made one after another. By the time of its answer, the cells that they change have been sent. */
export interface BrushCommand {
  do: "brush";
  /** A layer, a `paint` node or a `sculpt` node. */
  target: string;
  kind: "paint" | "erase" | "id" | "raise" | "lower" | "flatten" | "smooth";
  dabs: Vec2[];
  /** These are as for `croft paint`. */
  radius?: number;
  strength?: number;
  falloff?: number;
  value?: number;
}

export type SessionCommand =
  | { do: "undo" | "redo" | "save" }
  /** Of `croft serve`: gives up all the user's leases. */
  | { do: "release" }
  /** Ends the gesture, or takes all of it back. */
  | { do: "end_gesture" | "cancel_gesture" }
  /** For a file that has been changed both here and on disk. */
  | { do: "resolve"; file: string; keep: "mine" | "disk" };

type ToolCommand = BlockCommand | BrushToolCommand | CurveCommand | InstanceCommand | WallCommand;

export type Command = (GraphCommand | WorldCommand | BrushCommand | ToolCommand | SessionCommand) & {
  /** `croft serve` needs it: the revision of the state that the command goes by. */
  base?: number;
  /** Commands in a row with one gesture are one step of undo. */
  gesture?: string;
  /** Whether it takes the place of the gesture's earlier commands, as a drag that says how far it is from its start. */
  anew?: boolean;
  /** Stored first, in the same step, so that nodes that were laid out automatically stay where they are. */
  positions?: Position[];
};

export interface Answer {
  /** Of the state that has the change. */
  revision: number;
  /** The names or ids of what it made. */
  made: string[];
  /** Of a brush: the value that it used, so that a stroke can flatten to one level; and why it may not show. */
  value?: number;
  warnings?: Problem[];
}
