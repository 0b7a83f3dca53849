// How a slider's length is spread over its numbers. Declared limits often only rule out the absurd.

import type { Spec } from "./spec";

export interface Scale {
  /** How full the bar is, from 0 to 1. A slider with no natural ends has no bar. */
  share?: (value: number) => number;
  /** The value that many pixels along, with no more digits than `grain` pixels are worth. */
  moved: (value: number, pixels: number, grain: number) => number;
}

const PIXELS = 200;
/** On a logarithmic scale, for each factor of e. */
const PIXELS_A_FOLD = 80;
const MOST_FOLDS = 9;

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

function snapped(value: number, worth: number, { kind, min = -Infinity, max = Infinity }: Spec): number {
  const step = Math.max(10 ** Math.floor(Math.log10(2 * worth)), kind === "integer" ? 1 : 0);
  return clamp(Number((Math.round(value / step) * step).toPrecision(14)) + 0, min, max);
}

function linear(spec: Spec, low: number, high: number): Scale {
  const worth = (high - low) / PIXELS;
  return {
    share: (value) => clamp((value - low) / (high - low), 0, 1),
    moved: (value, pixels, grain) => snapped(value + pixels * worth, worth * grain, spec),
  };
}

/** Even below `knee` and logarithmic above, so that it reaches and crosses 0. */
function logarithmic(spec: Spec, knee: number): Scale {
  const folds = (value: number): number => Math.asinh(value / knee);
  const { min = -Infinity, max = Infinity } = spec;
  const length = Math.min(folds(max) - folds(min), MOST_FOLDS);
  return {
    share: min >= 0 && length > 0 ? (value) => clamp((folds(value) - folds(min)) / length, 0, 1) : undefined,
    moved: (value, pixels, grain) => {
      const to = knee * Math.sinh(folds(value) + pixels / PIXELS_A_FOLD);
      return snapped(to, (Math.hypot(knee, to) / PIXELS_A_FOLD) * grain, spec);
    },
  };
}

/** `typical` is a value that the setting is known to take, or 0. */
export function scaleFor(spec: Spec, typical: number): Scale {
  const { min = -Infinity, max = Infinity, unit, kind } = spec;
  const span = max - min;
  const size = Math.abs(typical);
  if (unit === "degrees" && span > 0) {
    return linear(spec, Math.max(min, -360), Math.min(max, 360));
  }
  if (span > 0 && span < Infinity && (size === 0 ? span <= 100 : span <= 40 * size)) {
    return linear(spec, min, max);
  }
  if (kind === "integer") {
    return logarithmic(spec, 4);
  }
  const small = unit === "per m²" ? 0.002 : unit === "m" && min < 0 ? 4 : 1;
  return logarithmic(spec, size > 0 && size < small ? size / 2 : small);
}
