// Finding things by a few typed letters.

import type { NodeType } from "../../api/declarations";
import { fit } from "./kinds";
import type { Loose } from "./local";

function rankOf(query: string, name: string, about: string): number {
  const words = query.split(" ");
  const tests = [
    name === query,
    name.startsWith(query),
    name.includes(` ${query}`),
    words.every((word) => name.includes(word)),
    words.every((word) => ` ${name} ${about}`.includes(` ${word}`)),
    words.every((word) => `${name} ${about}`.includes(word)),
  ];
  return tests.indexOf(true);
}

function plain(text: string): string {
  return text
    .toLowerCase()
    .replace(/[\s_]+/g, " ")
    .trim();
}

/** Those that match: by their names first, and then by what is said about them. */
export function ranked<T extends { name: string }>(items: T[], query: string, about: (item: T) => string): T[] {
  if (plain(query) === "") {
    return items;
  }
  return items
    .map((item) => ({ item, rank: rankOf(plain(query), plain(item.name), plain(about(item))) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank || a.item.name.length - b.item.name.length)
    .map(({ item }) => item);
}

export function takes(type: NodeType, loose: Loose): boolean {
  if ("to" in loose) {
    return type.outputs.some(({ carries }) => fit(carries, loose.carries));
  }
  const isFormula = type.inputs.length === 0 && type.parameters[0]?.kind === "expression";
  return (
    type.inputs.some(({ carries }) => fit(loose.carries, carries)) ||
    (isFormula && fit(loose.carries, ["table", ...(type.outputs[0]?.carries ?? [])]))
  );
}
