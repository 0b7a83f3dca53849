// Which widget edits a value. What no other can show without loss is edited as TOML.

import type { ComponentType } from "react";
import type { Value } from "../api/declarations";
import { Color } from "./Color";
import { hexOf } from "./colors";
import { FilePath } from "./FilePath";
import { NamedValues } from "./NamedValues";
import { isPlaces, Places } from "./Places";
import { Choice, Expression, Seed, Text, Texts, Toggle, Toml } from "./plain";
import { Ramp } from "./Ramp";
import { Slider } from "./Slider";
import type { Spec, WidgetProps } from "./spec";
import { isRamp } from "./stops";
import { partsOf, Vector } from "./Vector";
import { isNumbers, isReference, isScalar, isTable, isTexts, numberFrom } from "./values";
import { Weights } from "./Weights";

export interface Widget {
  Component: ComponentType<WidgetProps>;
  /** It goes below its label, at the panel's whole width. */
  wide?: boolean;
}

interface Rule extends Widget {
  fits: (value: Value, spec: Spec) => boolean;
}

/** The longest text that is put beside its label. */
const SHORT = 24;

const isNumber = (value: Value): boolean => typeof value === "number";
const isText = (value: Value): boolean => typeof value === "string";
const isCommaList = (value: Value): boolean => {
  const texts = [value].flat();
  return isTexts(texts) && texts.length > 0 && texts.every((text) => text === text.trim() && /^[^,]+$/.test(text));
};
const isTableOf = (value: Value, test: (entry: Value) => boolean): boolean =>
  isTable(value) && Object.values(value).every(test);
const isVector = (value: Value, spec: Spec): boolean =>
  isNumber(value) || (Array.isArray(value) && value.length === partsOf(spec).length && value.every(isScalar));

const NUMBER: Rule = { Component: Slider, fits: isNumber };
const VECTOR: Rule = { Component: Vector, fits: isVector, wide: true };

const RULES: Record<Spec["kind"], Rule> = {
  number: NUMBER,
  integer: NUMBER,
  mask: NUMBER,
  range: VECTOR,
  vec2: VECTOR,
  vec3: VECTOR,
  region: VECTOR,
  boolean: { Component: Toggle, fits: (value) => typeof value === "boolean" },
  choice: { Component: Choice, fits: isText },
  text: { Component: Text, fits: (value) => isText(value) && !String(value).includes("\n") },
  file: { Component: FilePath, fits: isText },
  texts: { Component: Texts, fits: isCommaList },
  wires: { Component: Texts, fits: isCommaList },
  color: { Component: Color, fits: (value) => isText(value) || hexOf(value) !== undefined },
  seed: { Component: Seed, fits: (value) => isScalar(value) && value !== "" },
  expression: { Component: Expression, fits: (value) => typeof value !== "object", wide: true },
  expressions: {
    Component: NamedValues,
    fits: (value) => isTableOf(value, (entry) => typeof entry !== "object"),
    wide: true,
  },
  weights: { Component: Weights, fits: (value) => isTexts([value].flat()) || isTableOf(value, isScalar), wide: true },
  places: { Component: Places, fits: isPlaces, wide: true },
  ramp: { Component: Ramp, fits: isRamp, wide: true },
  data: { Component: Toml, fits: () => false },
};

const COMPUTED = new Set(["number", "integer", "mask", "boolean", "range", "vec2", "vec3", "region", "ramp", "places"]);

/** A setting that may be anything is edited by the form that it has. */
export function shaped(spec: Spec, value: Value | undefined): Spec {
  const as = (kind: Spec["kind"]): Spec => ({ ...spec, kind });
  if (
    (spec.kind === "data" || spec.kind === "text") &&
    (/(^|_)color$/.test(spec.name) || (typeof value === "string" && hexOf(value)))
  ) {
    return as("color");
  }
  if (spec.kind !== "data" || value === undefined) {
    return spec;
  }
  if (isNumbers(value) && [2, 3].includes(value.length) && !["id", "values"].includes(spec.name)) {
    return as(value.length === 2 ? "vec2" : "vec3");
  }
  // In the fields of a table, the text "7" could not be told from the number.
  const isPlain = (entry: Value): boolean =>
    typeof entry !== "string" || (numberFrom(entry) === undefined && !/^(true|false|)$/.test(entry));
  if (isTableOf(value, isPlain)) {
    return as("expressions");
  }
  return typeof value === "object"
    ? spec
    : as(typeof value === "string" ? "text" : isNumber(value) ? "number" : "boolean");
}

/** `refers` is whether a text may stand for parameters and wires. */
export function widgetFor(spec: Spec, value: Value | undefined, refers: boolean): Widget {
  const rule = RULES[spec.kind];
  if (value === undefined) {
    return { ...rule, wide: rule.wide && rule !== VECTOR };
  }
  const isComputed = refers && typeof value === "string" && (isReference(value) || COMPUTED.has(spec.kind));
  if (isComputed && spec.kind !== "wires" && spec.kind !== "seed") {
    return { Component: Expression, wide: spec.kind === "expression" || value.length > SHORT };
  }
  return rule.fits(value, spec) ? rule : { Component: Toml, wide: JSON.stringify(value).length > SHORT };
}
