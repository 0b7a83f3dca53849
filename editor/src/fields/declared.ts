// The specs of nodes' settings and of graphs' parameters.

import type { Value } from "../api/declarations";
import type { Entry, Graph, GraphNode } from "../api/outline";
import { type ServerState, typeNamed } from "../state/server";
import { graphNamed } from "../state/workspace";
import type { Spec } from "./spec";
import { loneParameter, writtenIn } from "./values";

/** A subgraph may use itself, which is a problem but must not hang the page. */
const DEEPEST = 4;

function limit(value: Value | undefined): number | undefined {
  return typeof value === "number" ? value : undefined;
}

/** The first setting that is that parameter and no more. */
function firstUse(server: ServerState, graph: Graph, name: string, depth: number): Spec | undefined {
  for (const node of graph.nodes) {
    const key = node.settings.find(({ value }) => loneParameter(value) === name)?.key;
    if (key === "seed") {
      return { name: key, doc: "", kind: "seed" };
    }
    const spec = key === undefined ? undefined : specsOfNode(server, node, depth + 1).find((pin) => pin.name === key);
    if (spec) {
      return spec;
    }
  }
  return undefined;
}

/** A parameter declares no kind or unit, so it takes those of its use: `trees` is a list of assets as it feeds a spawn. */
export function specOfParameter(server: ServerState, graph: Graph, parameter: Entry, depth = 0): Spec {
  const at = (key: string): Value | undefined => writtenIn(parameter.settings, key)?.value;
  const use = depth < DEEPEST ? firstUse(server, graph, parameter.name, depth) : undefined;
  const isSimple = typeof at("default") === "number" && use?.kind !== "integer" && use?.kind !== "seed";
  return {
    name: parameter.name,
    doc: String(at("doc") ?? ""),
    kind: isSimple ? "number" : !use || use.kind === "expression" ? "data" : use.kind,
    min: limit(at("min")) ?? use?.min,
    max: limit(at("max")) ?? use?.max,
    unit: use?.unit,
    choices: use?.choices,
  };
}

export function specsOfNode(server: ServerState, node: GraphNode, depth = 0): Spec[] {
  const inside = graphNamed(server, node.inside?.graph ?? node.type);
  return (typeNamed(server, node.type)?.parameters ?? []).map((pin) => {
    const parameter = node.inside && inside?.parameters.find(({ name }) => name === pin.name);
    if (inside && parameter) {
      const initial = writtenIn(parameter.settings, "default")?.value;
      return { ...specOfParameter(server, inside, parameter, depth), default: initial };
    }
    const interpolation = pin.kind === "ramp" ? writtenIn(node.settings, "interpolation")?.value : undefined;
    return interpolation === undefined ? pin : { ...pin, interpolation: String(interpolation) };
  });
}
