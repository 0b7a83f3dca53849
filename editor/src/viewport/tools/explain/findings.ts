// An explanation, point by point, summed up node by node.

import type { Value } from "../../../api/declarations";
import type { Explanation, Verdict } from "../../../api/queries";
import { groupedBy } from "../../../ui/grouping";
import { rounded } from "../../../ui/numbers";

/** In metres. */
export const RADII = [1, 2, 5, 10, 20, 50];

export interface Kept {
  node: string;
  assets: [string, number][];
}

export interface Dropped {
  node: string;
  count: number;
  /** Such as `where = z < 30`. */
  settings: string[];
  /** Such as `z is 31 to 40`. */
  values: string[];
}

function grouped<T>(items: T[], keyOf: (item: T) => string): [string, T[]][] {
  return groupedBy(items, keyOf).sort((a, b) => b[1].length - a[1].length);
}

function shown(value: Value): string {
  if (Array.isArray(value)) {
    return `[${value.map(shown).join(", ")}]`;
  }
  return typeof value === "number" ? rounded(value) : typeof value === "object" ? JSON.stringify(value) : String(value);
}

const MOST_LISTED = 3;

function spread(values: Value[]): string {
  const numbers = values.filter((value) => typeof value === "number").sort((a, b) => a - b);
  if (numbers.length === values.length) {
    return [...new Set([numbers[0] ?? 0, numbers.at(-1) ?? 0].map(rounded))].join(" to ");
  }
  const texts = [...new Set(values.map(shown))];
  return texts.slice(0, MOST_LISTED).join(" or ") + (texts.length > MOST_LISTED ? ", and others" : "");
}

export function settingsOf(verdict?: Verdict): string[] {
  return Object.entries(verdict?.settings ?? {}).map(([name, value]) => `${name} = ${shown(value)}`);
}

export function valuesOf(verdicts: Verdict[]): string[] {
  const entries = verdicts.flatMap(({ values }) => Object.entries(values));
  return grouped(entries, ([name]) => name).map(([name, all]) => `${name} is ${spread(all.map(([, value]) => value))}`);
}

export function kept({ points }: Explanation): Kept[] {
  const survivors = points.filter((point) => point.dropped_by === null);
  return grouped(survivors, ({ path }) => path.at(-1) ?? "").map(([node, group]) => {
    const instances = group.flatMap((point) => point.instances);
    const assets = grouped(instances, ({ asset }) => asset).map(([name, all]): [string, number] => [name, all.length]);
    return { node, assets };
  });
}

export function dropped({ points }: Explanation): Dropped[] {
  const lost = points.filter((point) => point.dropped_by !== null);
  return grouped(lost, (point) => point.dropped_by ?? "").map(([node, group]) => {
    const verdicts = group.flatMap(({ why }) => why ?? []);
    return { node, count: group.length, settings: settingsOf(verdicts[0]), values: valuesOf(verdicts) };
  });
}
