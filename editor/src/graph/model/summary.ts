// A node's main settings on one line.

import type { NodeType, Value } from "../../api/declarations";
import type { GraphNode, Written } from "../../api/outline";

const MOST_LETTERS = 240;
const UNSHOWN = ["type", "seed", "bypass", "name", "doc"];
const SPEAK_FOR_THEMSELVES = ["expression", "file", "choice", "weights"];

function brief(value: Value): string {
  if (Array.isArray(value)) {
    return value.some((item) => typeof item === "object") ? `(${value.length})` : value.map(brief).join(", ");
  }
  return typeof value === "object" ? Object.keys(value).join(", ") : String(value).replace(/\s+/g, " ").trim();
}

function phrase({ key, value }: Written, type: NodeType | undefined): string {
  const parameter = type?.parameters.find(({ name }) => name === key);
  if (parameter && SPEAK_FOR_THEMSELVES.includes(parameter.kind)) {
    return brief(value);
  }
  if (parameter?.kind === "expressions" && typeof value === "object") {
    return Object.entries(value)
      .map(([name, expression]) => `${name} = ${brief(expression)}`)
      .join(" · ");
  }
  if (parameter?.kind === "range" && Array.isArray(value)) {
    return `${key} ${value.map(brief).join(" to ")}`;
  }
  const unit = typeof value === "number" && parameter?.unit ? ` ${parameter.unit}` : "";
  return value === true ? key : `${key} ${brief(value)}${unit}`;
}

export function summaryOf(node: GraphNode, type: NodeType | undefined): string {
  const isWire = (key: string): boolean => node.wires.some((wire) => wire.key === key && !wire.inExpression);
  const rank = ({ key }: Written): number => {
    const parameter = type?.parameters.find(({ name }) => name === key);
    return parameter?.required ? 0 : parameter && parameter.kind !== "region" ? 1 : 2;
  };
  return node.settings
    .filter(({ key }) => !UNSHOWN.includes(key) && !isWire(key))
    .sort((a, b) => rank(a) - rank(b))
    .map((setting) => phrase(setting, type))
    .join(" · ")
    .slice(0, MOST_LETTERS);
}
