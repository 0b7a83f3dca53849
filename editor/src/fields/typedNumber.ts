import { toast } from "../state/toasts";
import type { WidgetProps } from "./spec";
import { numberFrom } from "./values";

const LIMITLESS = 1e300;

/** Such as "from 0 to 90". Empty if there are no limits. */
export function limitsInWords({ min = -Infinity, max = Infinity }: WidgetProps["spec"]): string {
  const shown = (limit: number): string => limit.toLocaleString("en", { maximumFractionDigits: 9 });
  if (min > -LIMITLESS) {
    return max < LIMITLESS ? `from ${shown(min)} to ${shown(max)}` : `from ${shown(min)} up`;
  }
  return max < LIMITLESS ? `up to ${shown(max)}` : "";
}

/** Sets what was typed for a number, or says why not. `refers` is whether an expression may stand for it. */
export function commitNumber(
  typed: string,
  { label, spec, binding }: WidgetProps,
  refers: boolean,
): Promise<boolean> | boolean {
  const { min = -Infinity, max = Infinity, unit = "", kind } = spec;
  const text = typed.trim();
  const number = numberFrom(unit && text.endsWith(unit) ? text.slice(0, -unit.length) : text);
  if (text === "" || (number === undefined && refers)) {
    return binding.set(text || undefined);
  }
  if (number === undefined || number < min || number > max || (kind === "integer" && !Number.isInteger(number))) {
    const wanted = `${kind === "integer" ? "a whole number" : "a number"} ${limitsInWords(spec)}`.trim();
    toast(`"${label}" cannot be ${text}; give ${wanted}`, "error");
    return false;
  }
  const losesDigits = /^-?[1-9]\d{15,18}$/.test(text) && !Number.isSafeInteger(number);
  return losesDigits && binding.setToml ? binding.setToml(text) : binding.set(number);
}
