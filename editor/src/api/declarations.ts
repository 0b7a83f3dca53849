// What the node types declare, as `croft nodes --json` prints it.

/** Metres. X is east, Y is north and Z is up. */
export type Vec2 = [number, number];
export type Vec3 = [number, number, number];
/** West, south, east, north. */
export type Region = [number, number, number, number];

/** A setting of a world file. Tables are objects. */
export type Value = boolean | number | string | Value[] | { [key: string]: Value };

export type DataKind = "points" | "raster" | "table" | "curves" | "meshes";

export type ParameterKind =
  | "number"
  | "integer"
  | "boolean"
  | "range"
  | "vec2"
  | "vec3"
  | "region"
  | "text"
  | "file"
  | "choice"
  | "expression"
  | "expressions"
  | "weights"
  | "texts"
  | "places"
  | "ramp"
  | "data";

export interface Pin {
  name: string;
  doc: string;
  required?: boolean;
  default?: Value;
  /** What happens if it is left out, in words. */
  otherwise?: string;
}

export interface WirePin extends Pin {
  carries: DataKind[];
}

export interface ParameterPin extends Pin {
  kind: ParameterKind;
  min?: number;
  max?: number;
  unit?: string;
  choices?: string[];
  /** For a text that names an attribute: the input that has it. */
  attributeOf?: string;
  /** Whether it is a text that names a subgraph or a script. */
  namesPrefab?: boolean;
}

export interface NodeType {
  name: string;
  family: string;
  summary: string;
  reach: string;
  example: string;
  inputs: WirePin[];
  parameters: ParameterPin[];
  outputs: WirePin[];
}
