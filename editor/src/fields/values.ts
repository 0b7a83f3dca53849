// The forms that a setting's value takes.

import type { Value } from "../api/declarations";
import type { Written } from "../api/outline";

export type Table = { [key: string]: Value };

export function isTable(value: Value | undefined): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A number, or an expression that stands for one. */
export function isScalar(value: Value | undefined): value is number | string {
  return typeof value === "number" || typeof value === "string";
}

export function isNumbers(value: Value | undefined): value is number[] {
  return Array.isArray(value) && value.every((item) => typeof item === "number");
}

export function isTexts(value: Value | undefined): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

/** Keys are users' text, so what every object inherits must not be found. */
export function entryIn(table: Value | undefined, key: string): Value | undefined {
  return isTable(table) && Object.hasOwn(table, key) ? table[key] : undefined;
}

export function writtenIn(settings: Written[], key: string): Written | undefined {
  return settings.find((setting) => setting.key === key);
}

/** A doubled sign is a text that starts with it. */
export function isReference(value: Value | undefined): value is string {
  return typeof value === "string" && /^(\$(?!\$)|@(?!@))/.test(value);
}

/** The name in a value that is "$name" and no more. */
export function loneParameter(value: Value | undefined): string | undefined {
  return typeof value === "string" ? /^\$([^\s+\-*/%^<>=!()[\],.$@`'"]+)$/.exec(value)?.[1] : undefined;
}

export function numberFrom(text: string): number | undefined {
  const isNumber = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text.trim()) && Number.isFinite(Number(text));
  return isNumber ? Number(text) + 0 : undefined;
}

export function tomlOf(value: Value): string {
  if (Array.isArray(value)) {
    return `[${value.map(tomlOf).join(", ")}]`;
  }
  if (isTable(value)) {
    const entries = Object.entries(value).map(
      ([key, item]) => `${/^[\w-]+$/.test(key) ? key : JSON.stringify(key)} = ${tomlOf(item)}`,
    );
    return entries.length > 0 ? `{ ${entries.join(", ")} }` : "{}";
  }
  return JSON.stringify(value);
}

/** "min_distance" as "Min distance". */
export function inWords(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

export function freeName(wanted: string, taken: string[]): string {
  let name = wanted;
  for (let count = 2; taken.includes(name); ++count) {
    name = `${wanted}_${count}`;
  }
  return name;
}
