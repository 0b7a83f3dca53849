// What a widget needs to know of a setting.

import { createContext } from "react";
import type { ParameterKind, ParameterPin } from "../api/declarations";
import type { Graph } from "../api/outline";
import type { Binding } from "./binding";

export interface Spec extends Omit<ParameterPin, "kind"> {
  /** A `mask` is a number or an expression. */
  kind: ParameterKind | "color" | "seed" | "mask" | "wires";
  /** Of a text: what it is likely to be. */
  likely?: string[];
  /** Of a file. */
  endings?: string[];
  /** Of a ramp: how it runs between its stops. */
  interpolation?: string;
}

export interface WidgetProps {
  /** The accessible name. */
  label: string;
  spec: Spec;
  binding: Binding;
}

export interface Scope {
  /** The graph whose nodes and parameters a value may name. Without one, values are plain. */
  graph?: Graph;
  /** The file that paths are from. */
  file?: string;
  readOnly?: boolean;
  /** Labels are words, and help is shown with each field. */
  friendly?: boolean;
}

export const FieldScope = createContext<Scope>({});

/** What stands in an empty field. */
export function placeholderOf({ otherwise, required }: Spec): string {
  return otherwise?.replaceAll("`", "") ?? (required ? "required" : "none");
}
