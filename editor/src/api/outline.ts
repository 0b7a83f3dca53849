// A world as its files have it, whether or not it can be built. Names are users' text, so they are never object keys.

import type { DataKind, NodeType, Region, Value, Vec2 } from "./declarations";

/** One key of a table. */
export interface Written {
  key: string;
  value: Value;
  /** The value on one line. It is exact where a JavaScript number is not, as for a large seed. */
  toml: string;
}

/** A named table: a parameter, an asset, a material or a layer. */
export interface Entry {
  name: string;
  /** From the world's folder. */
  file: string;
  line: number;
  settings: Written[];
}

/** A wire into a node. */
export interface Wire {
  /** The setting that holds it. */
  key: string;
  /** The id of the node that it comes from. If that does not exist, it is the name as written. */
  from: string;
  /** The name of that node's output; empty if that is not known. */
  output: string;
  /** Whether it is an `@name` in an expression, as opposed to a plain wire on an input. */
  inExpression: boolean;
}

export interface GraphNode extends Entry {
  /** Its name; for an output of a subgraph, a dot and then its name. Commands take ids. */
  id: string;
  /** A subgraph's inputs and outputs, and the world's layers, are shown as nodes too. Their `type` is empty. */
  role: "node" | "input" | "output" | "layer";
  type: string;
  /** The comment lines just above it, without their `#`. */
  note: string;
  wires: Wire[];
  /** With the kinds narrowed to what its inputs make them, where that is known. */
  outputs: { name: string; carries: DataKind[] }[];
  /** For a node whose type is a subgraph: the name of that graph, and what goes before the paths of its nodes. */
  inside?: { graph: string; path: string };
  /** Where it lies on the canvas, if that is stored. */
  at?: Vec2;
}

/** A titled frame on the canvas. */
export interface Comment {
  id: string;
  text: string;
  at: Vec2;
  size: Vec2;
}

export interface Graph {
  /** Empty for the world's own. */
  name: string;
  file: string;
  /** Presets cannot be changed. */
  preset: boolean;
  nodes: GraphNode[];
  /** Each has the key `default`, also where it is written as a bare value. */
  parameters: Entry[];
  comments: Comment[];
}

export interface Outline {
  /** The keys of `[world]`. */
  settings: Written[];
  bounds?: Region;
  /** The world's own first, then its subgraphs and the presets that it uses. */
  graphs: Graph[];
  /** The world's own subgraphs as types. They hide standard ones of the same name. */
  types: NodeType[];
  /** In order. Their `settings` key holds the values for their network. */
  layers: (Entry & { placement: boolean /** The id of the node that it runs through. */; network?: string })[];
  assets: Entry[];
  materials: Entry[];
  /** The simple assets that come with Croft, and that the world does not declare. */
  libraryAssets: string[];
}
