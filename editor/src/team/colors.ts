import type { CSSProperties } from "react";

const TONES = ["--points", "--raster", "--curves", "--meshes", "--table"];

/** The same on every page. */
export function toneOf(name: string): CSSProperties {
  const sum = [...name].reduce((all, letter) => all + (letter.codePointAt(0) ?? 0), 0);
  return { color: `var(${TONES[sum % TONES.length]})` };
}
