// A ramp's stops, and their picture.

import type { Value } from "../api/declarations";
import { hexOf } from "./colors";
import { isNumbers } from "./values";

/** What goes in, and the number or the vector that comes out. */
export type Stop = [number, number | number[]];

/** The numbers at the edges of the picture. */
export interface Frame {
  left: number;
  width: number;
  bottom: number;
  height: number;
}

export function isRamp(value: Value | undefined): value is Stop[] {
  const isOut = (out?: Value): boolean => typeof out === "number" || (isNumbers(out) && out.length === 3);
  const isStop = (stop: Value): boolean =>
    Array.isArray(stop) && stop.length === 2 && typeof stop[0] === "number" && isOut(stop[1]);
  return Array.isArray(value) && value.length > 0 && value.every(isStop);
}

export function frameOf(stops: Stop[]): Frame {
  const ins = stops.map(([from]) => from);
  const outs = stops.flatMap(([, to]) => (typeof to === "number" ? [to] : []));
  const [left, bottom] = [Math.min(...ins), Math.min(0, ...outs)];
  return { left, width: Math.max(...ins) - left || 1, bottom, height: Math.max(bottom, ...outs) - bottom || 1 };
}

/** In hundredths of the picture, from its top left. */
export function plotted([from, to]: Stop, frame: Frame): [number, number] {
  const up = typeof to === "number" ? (to - frame.bottom) / frame.height : 0.5;
  return [(100 * (from - frame.left)) / frame.width, 100 * (1 - up)];
}

/** To three digits of `extent`. */
export function tidied(value: number, extent: number): number {
  const step = 10 ** (Math.floor(Math.log10(extent)) - 2);
  return Number((Math.round(value / step) * step).toPrecision(12)) + 0;
}

export function pathOf(stops: Stop[], frame: Frame, interpolation?: string): string {
  const points = stops.map((stop) => plotted(stop, frame));
  const spans = points.map(([x, y], index) => {
    const [fromX, fromY] = points[index - 1] ?? [x, y];
    const third = (x - fromX) / 3;
    if (interpolation === "smooth") {
      return `C${fromX + third},${fromY} ${x - third},${y} ${x},${y}`;
    }
    return interpolation === "step" ? `H${x}V${y}` : `L${x},${y}`;
  });
  return `M-20,${points[0]?.[1]}${spans.join("")}H120`;
}

/** Of a ramp of colours. */
export function gradientOf(stops: Stop[], frame: Frame): string | undefined {
  const colors = stops.map((stop) => `${hexOf(stop[1])} ${plotted(stop, frame)[0]}%`);
  return stops.every(([, to]) => hexOf(to))
    ? `linear-gradient(to right, ${colors[0]}, ${colors.join(", ")})`
    : undefined;
}

/** The stop stays between its neighbours. */
export function withStop(stops: Stop[], index: number, [from, to]: Stop): Stop[] {
  const [least, most] = [stops[index - 1]?.[0] ?? -Infinity, stops[index + 1]?.[0] ?? Infinity];
  return stops.with(index, [Math.min(Math.max(from, least), most), to]);
}
