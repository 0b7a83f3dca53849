// The kinds of data on wires, and the families of nodes, as they are shown.

import type { DataKind } from "../../api/declarations";

export const ALL_KINDS: DataKind[] = ["points", "raster", "table", "curves", "meshes"];

/** The name of a colour of the theme. */
export type Tint = DataKind | "any" | "accent";

export function tintOf(carries: DataKind[]): Tint {
  const [only, other] = carries;
  return only && !other ? only : "any";
}

/** "points, curves or meshes". */
export function inWords(carries: DataKind[]): string {
  const names = carries.map((kind) => (kind === "raster" || kind === "table" ? `a ${kind}` : kind));
  return carries.length === ALL_KINDS.length ? "anything" : new Intl.ListFormat("en-GB", OR).format(names);
}

const OR = { type: "disjunction" } as const;

export function fit(given: DataKind[], taken: DataKind[]): boolean {
  return given.some((kind) => taken.includes(kind));
}

const FAMILIES: [RegExp, Tint][] = [
  [/^(Rasters|Masks|Terrain)/, "raster"],
  [/^(Point|Neighbours|Volumes|Assemblies|Along)/, "points"],
  [/^Curves/, "curves"],
  [/^(Meshes|Greybox)/, "meshes"],
  [/^Tables/, "table"],
  [/^Outputs/, "accent"],
];

/** A family has the colour of what it mostly makes. */
export function familyTint(family: string): Tint {
  return FAMILIES.find(([pattern]) => pattern.test(family))?.[1] ?? "any";
}
