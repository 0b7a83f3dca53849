// The colours that stand for values, as they are on the screen.

import { Color, SRGBColorSpace } from "three";
import type { Vec3 } from "../../api/declarations";
import type { InspectionMessage } from "../../api/messages";

/** Ever lighter, so that it reads without colour vision, and unlike grass or rock. */
const RAMP: Vec3[] = [
  [36, 28, 92],
  [112, 44, 140],
  [198, 66, 112],
  [246, 136, 62],
  [252, 236, 140],
];
const STEPS = 256;

const SHADES = Array.from({ length: STEPS }, (_, step): Vec3 => {
  const along = (step / (STEPS - 1)) * (RAMP.length - 1);
  const [from, to] = [RAMP[Math.floor(along)], RAMP[Math.ceil(along)]];
  const part = (index: 0 | 1 | 2): number =>
    (from?.[index] ?? 0) * (1 - (along % 1)) + (to?.[index] ?? 0) * (along % 1);
  return [part(0), part(1), part(2)];
});

export function asCss(color: Vec3): string {
  return `rgb(${color.map(Math.round).join(" ")})`;
}

export const RAMP_CSS = `linear-gradient(to right, ${RAMP.map(asCss).join(", ")})`;

/** Hues go round by the golden angle, so that neighbours in the list differ most. */
export function categoryColor(index: number): Vec3 {
  const { r, g, b } = new Color()
    .setHSL(0.57 + 0.382 * index, 0.8, index % 3 === 2 ? 0.68 : 0.56, SRGBColorSpace)
    .convertLinearToSRGB();
  return [255 * r, 255 * g, 255 * b];
}

/** Red, green, blue and alpha for each value. */
export function colorsOf(values: Float32Array, { range: [low, high], texts }: InspectionMessage): Uint8Array {
  const palette = texts?.map((_, index) => categoryColor(index));
  const colors = new Uint8Array(4 * values.length).fill(255);
  for (let index = 0; index < values.length; ++index) {
    const value = values[index] ?? low;
    const share = Math.max(0, Math.min(high > low ? (value - low) / (high - low) : value, 1));
    colors.set((palette ? palette[value] : SHADES[Math.round(share * (STEPS - 1))]) ?? [], 4 * index);
  }
  return colors;
}
