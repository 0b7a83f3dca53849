// The pins of a node: those that its type declares, and those that its expressions make.

import type { WireEnd } from "../../api/commands";
import type { DataKind, NodeType, ParameterPin, WirePin } from "../../api/declarations";
import type { GraphNode, Wire } from "../../api/outline";
import { ALL_KINDS } from "./kinds";

export interface Pin {
  /** Unique on its side of the node. */
  id: string;
  /** The setting, or the output's name. */
  key: string;
  label: string;
  doc: string;
  carries: DataKind[];
  /** What is on its wire, where it would take other kinds too. */
  holds?: DataKind[];
  /** A `term` is where a raster is added to an expression. A `network` shows the layers that run through it. */
  role: "output" | "input" | "setting" | "reference" | "term" | "network";
  reference?: string;
  required: boolean;
  wired: boolean;
  /** Its wire comes from nothing that exists. */
  broken: boolean;
}

export type NodesById = ReadonlyMap<string, GraphNode>;

const PLAIN = { doc: "", required: false, wired: false, broken: false };
const READABLE: DataKind[] = ["raster", "table"];

const LAYER_INPUTS: WirePin[] = [
  { name: "mask", doc: "Where the layer is, before any paint.", carries: ["raster"] },
  { name: "area", doc: "Closed curves that confine it.", carries: ["curves"] },
  { name: "within", doc: "Layers that confine it.", carries: ["raster"] },
];

export const NETWORK_PIN: Pin = {
  ...PLAIN,
  id: "network",
  key: "layers",
  label: "layers",
  doc: "It runs once for each of these layers.",
  carries: ["raster"],
  role: "network",
  wired: true,
};

export function outputOf(wire: Wire, nodes: NodesById): GraphNode["outputs"][number] | undefined {
  return nodes.get(wire.from)?.outputs.find(({ name }) => name === wire.output);
}

export function referenceOf(wire: Wire, nodes: NodesById): string {
  const isFirst = wire.output === "" || nodes.get(wire.from)?.outputs[0]?.name === wire.output;
  return isFirst ? wire.from : `${wire.from}.${wire.output}`;
}

/** The id of the pin that a wire ends at. */
export function pinIdOf(wire: Wire, nodes: NodesById): string {
  return wire.inExpression ? `@${wire.key}@${referenceOf(wire, nodes)}` : `:${wire.key}`;
}

export function wireEnd(node: string, pin: Pin): WireEnd {
  return { node, key: pin.key, reference: pin.reference };
}

function declaredInputs(node: GraphNode, type: NodeType | undefined): WirePin[] {
  if (node.role === "output") {
    return [{ name: "from", doc: "What the subgraph gives.", carries: ALL_KINDS, required: true }];
  }
  return node.role === "layer" ? LAYER_INPUTS : (type?.inputs ?? []);
}

function plainPin(declared: WirePin, role: Pin["role"], node: GraphNode, nodes: NodesById): Pin {
  const { name, doc, carries } = declared;
  const wires = node.wires.filter((wire) => wire.key === name && !wire.inExpression);
  return {
    id: `:${name}`,
    key: name,
    label: name,
    doc,
    carries,
    holds: wires[0] && outputOf(wires[0], nodes)?.carries,
    role,
    required: declared.required === true && !node.settings.some(({ key }) => key === name),
    wired: wires.length > 0,
    broken: wires.some((wire) => !outputOf(wire, nodes)),
  };
}

function referencePins(node: GraphNode, key: string, prefix: string, nodes: NodesById): Pin[] {
  const pins = node.wires
    .filter((wire) => wire.key === key && wire.inExpression)
    .map((wire): Pin => {
      const reference = referenceOf(wire, nodes);
      const output = outputOf(wire, nodes);
      const read = READABLE.filter((kind) => output?.carries.includes(kind));
      return {
        ...PLAIN,
        id: pinIdOf(wire, nodes),
        key,
        label: `${prefix}@${reference}`,
        doc: output ? `Read by the expression of ${key}.` : `${key} reads @${reference}, which cannot be found.`,
        carries: read.length > 0 ? read : READABLE,
        role: "reference",
        reference,
        wired: true,
        broken: !output,
      };
    });
  return [...new Map(pins.map((pin) => [pin.id, pin])).values()];
}

function takesValue({ kind }: ParameterPin): boolean {
  return kind === "number" || kind === "integer";
}

export function inputPins(node: GraphNode, type: NodeType | undefined, nodes: NodesById): Pin[] {
  const declared = declaredInputs(node, type);
  const inputs = declared.flatMap((input) => {
    const pin = plainPin(input, "input", node, nodes);
    const references = referencePins(node, input.name, `${input.name} `, nodes);
    return references.length > 0 && !pin.wired ? references : [pin, ...references];
  });
  const numbers = type?.parameters.filter(takesValue).map(({ name }) => name) ?? [];
  const keys = new Set([...node.wires.map(({ key }) => key), ...numbers]);
  const settings = [...keys]
    .filter((key) => !declared.some(({ name }) => name === key))
    .flatMap((name) => {
      const parameter = type?.parameters.find((one) => one.name === name);
      const isNumber = numbers.includes(name);
      const references = referencePins(node, name, isNumber ? `${name} ` : "", nodes);
      const carries: DataKind[] = isNumber ? ["table"] : parameter ? READABLE : ALL_KINDS;
      const pin = plainPin({ name, doc: parameter?.doc ?? "", carries }, "setting", node, nodes);
      return pin.wired || references.length === 0 ? [pin, ...references] : references;
    });
  return [...inputs, ...settings];
}

/** For the expression that the node needs, or else the first that it has. */
export function termPin(node: GraphNode, type: NodeType | undefined): Pin | undefined {
  const expressions = type?.parameters.filter(({ kind }) => kind === "expression" || kind === "expressions") ?? [];
  const name = (
    expressions.find(({ required }) => required) ??
    expressions.find((expression) => node.settings.some(({ key }) => key === expression.name))
  )?.name;
  if (name === undefined) {
    return undefined;
  }
  const doc = `Drop a wire here to add its name to ${name}.`;
  const carries: DataKind[] = type?.name === "value" ? ["table"] : READABLE;
  return { ...PLAIN, id: "term", key: name, label: `new term of ${name}`, doc, carries, role: "term" };
}

export function outputPins(node: GraphNode, type: NodeType | undefined, used: ReadonlySet<string>): Pin[] {
  return node.outputs.map(({ name, carries }) => ({
    ...PLAIN,
    id: name,
    key: name,
    label: name,
    doc: type?.outputs.find((output) => output.name === name)?.doc ?? "",
    carries,
    role: "output",
    wired: used.has(name),
  }));
}
