// The wires that can be drawn: those with both ends.

import type { WireEnd } from "../../api/commands";
import type { Outline } from "../../api/outline";
import { type Tint, tintOf } from "./kinds";
import { NETWORK_PIN, type NodesById, outputOf, pinIdOf, referenceOf } from "./pins";

export interface Link {
  id: string;
  from: string;
  output: string;
  to: WireEnd;
  pin: string;
  tint: Tint;
  role: "wire" | "reference" | "network";
}

function named(link: Omit<Link, "id">): [string, Link] {
  const id = JSON.stringify([link.from, link.output, link.to.node, link.pin]);
  return [id, { ...link, id }];
}

export function linksOf(nodes: NodesById, layers: Outline["layers"]): Map<string, Link> {
  const wires = [...nodes.values()].flatMap((node) =>
    node.wires.flatMap((wire) => {
      const output = outputOf(wire, nodes);
      if (!output) {
        return [];
      }
      const to = { node: node.id, key: wire.key, reference: wire.inExpression ? referenceOf(wire, nodes) : undefined };
      const role = wire.inExpression ? "reference" : "wire";
      const pin = pinIdOf(wire, nodes);
      return [named({ from: wire.from, output: output.name, to, pin, tint: tintOf(output.carries), role })];
    }),
  );
  const runs = layers.flatMap(({ name, network }) => {
    const output = nodes.get(name)?.outputs[0]?.name;
    if (output === undefined || network === undefined || !nodes.has(network)) {
      return [];
    }
    const to = { node: network, key: NETWORK_PIN.key };
    return [named({ from: name, output, to, pin: NETWORK_PIN.id, tint: "any", role: "network" })];
  });
  return new Map([...wires, ...runs]);
}

/** That node, and all that it feeds or all that feed it. */
export function reached(links: Iterable<Link>, start: string, way: "downstream" | "upstream"): Set<string> {
  const next = new Map<string, string[]>();
  // A layer may read what its network made for another layer, so the server alone can judge those.
  for (const link of [...links].filter(({ role }) => role !== "network")) {
    const [here, there] = way === "downstream" ? [link.from, link.to.node] : [link.to.node, link.from];
    next.set(here, [...(next.get(here) ?? []), there]);
  }
  const found = new Set([start]);
  for (const id of found) {
    for (const other of next.get(id) ?? []) {
      found.add(other);
    }
  }
  return found;
}
