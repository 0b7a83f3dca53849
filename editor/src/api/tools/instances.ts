// Hand edits of instances, and assemblies.

import type { Vec2, Vec3 } from "../declarations";
import type { Problem } from "../messages";

/** `id` is 16 hex digits, and `near` is about where it stands. */
export interface InstanceName {
  id: string;
  near: Vec2;
}

/** What a change to a part of an assembly is made to: that instance, its whole copy, or that part in every copy. */
export type Scope = "instance" | "copy" | "assembly";

/** Each adds to what has been done before. */
export interface InstanceChange {
  /** One that stands on the ground stays on it, plus z. */
  move?: Vec3;
  /** Degrees about the world's X, then Y, then Z. */
  turn?: Vec3;
  /** Along its own axes. */
  scale?: Vec3;
  /** With one, a turn and a scale also swing their places about it. */
  about?: Vec2;
  /** The world's or the library's. */
  asset?: string;
  pin?: boolean;
  delete?: boolean;
}

export interface AssemblyContents {
  instances: (InstanceName & { tags?: string[] })[];
  /** `file` is from the world's folder. */
  blocks?: { file: string; name: string }[];
  blockTags?: string[];
  /** By default, the middle of their bottom. */
  pivot?: Vec3;
}

export type InstanceCommand =
  | ({ do: "edit_instances"; instances: InstanceName[]; scope?: Scope } & InstanceChange)
  | { do: "revert_instances"; ids: string[] }
  | { do: "revert_orphans" }
  /** Each of their spawns, in the rectangle around them. It makes the bakes' files. */
  | { do: "bake_instances"; instances: InstanceName[] }
  /** z is from the ground. They make the instance's id, and the copy's name. */
  | { do: "place_instance"; asset: string; at: Vec3; yaw?: number }
  | { do: "place_assembly"; name: string; at: Vec3; yaw?: number }
  | ({ do: "save_assembly"; name: string; followsGround?: boolean } & AssemblyContents)
  | ({ do: "replace_assembly"; name: string } & AssemblyContents)
  | { do: "tag_part"; assembly: string; part: string; tags: string[] };

export interface InstanceDetails {
  id: string;
  at: Vec3;
  /** Words such as "moved". */
  edits: string[];
  /** `copy` is empty unless its target has a name. */
  part?: { assembly: string; name: string; copy: string };
}

export interface HandEdit {
  id: string;
  spawn: string;
  /** Empty if the rules choose it. */
  asset: string;
  at: Vec2;
  edits: string[];
  /** It is unknown while its spawn has a problem. The last three are orphans. */
  state: "applies" | "unknown" | "gone" | "wandered" | "no_spawn";
}

export interface SavedAssembly {
  name: string;
  followsGround: boolean;
  /** The names of those that were placed by hand. */
  copies: string[];
  parts: { name: string; asset: string; tags: string[] }[];
  problems: Problem[];
}

export interface InstanceQueries {
  /** Those that are not within a metre of there are left out. */
  instances: [{ instances: InstanceName[] }, { instances: InstanceDetails[] }];
  hand_edits: [Record<string, never>, { edits: HandEdit[] }];
  assemblies: [Record<string, never>, { assemblies: SavedAssembly[] }];
}
