import type { ReactElement } from "react";
import type { Graph, GraphNode, Outline } from "../api/outline";
import { specsOfNode } from "../fields/declared";
import { Field } from "../fields/Field";
import { entrySlot, networkSlot } from "../fields/slots";
import { FieldScope, type Spec } from "../fields/spec";
import { inWords, isTable, writtenIn } from "../fields/values";
import { useServer } from "../state/server";

export type Layer = Outline["layers"][number];

/** Each with the words that the simple mode has for it. */
const KEYS: [Spec, string][] = [
  [
    {
      name: "mask",
      kind: "mask",
      min: 0,
      max: 1,
      otherwise: "paint or area alone",
      doc: "From 0 for nowhere to 1 for everywhere, or a rule.",
    },
    "Where",
  ],
  [{ name: "group", kind: "text", doc: "Layers of one group keep out of each other." }, "Group"],
  [{ name: "priority", kind: "number", default: 0, doc: "Within a group, the higher takes the ground." }, "Priority"],
  [{ name: "within", kind: "texts", otherwise: "anywhere", doc: "Layers that it is confined to." }, "Only within"],
  [
    { name: "edge", kind: "number", default: 0, min: 0, unit: "m", doc: "The width of its area's soft edge." },
    "Soft edge",
  ],
  [
    {
      name: "area",
      kind: "data",
      otherwise: "everywhere",
      doc: "Closed curves, `[[x, y], ...]` or `[west, south, east, north]` that confine it.",
    },
    "Area",
  ],
  [
    { name: "paint", kind: "text", otherwise: "its name", doc: "The folder under `paint/` that overrides the mask." },
    "Paint",
  ],
  [{ name: "network", kind: "text", otherwise: "the only one", doc: "The node that runs for it." }, "Network"],
  [{ name: "doc", kind: "text", doc: "A note about it." }, "Note"],
];

/** What the network's node sets is the layer's default. Keys that the network does not declare come last. */
function specsOfNetwork(layer: Layer, network: GraphNode | undefined): Spec[] {
  const declared = (network ? specsOfNode(useServer.getState(), network) : []).map((spec) => ({
    ...spec,
    required: false,
    default: writtenIn(network?.settings ?? [], spec.name)?.value ?? spec.default,
  }));
  const given = writtenIn(layer.settings, "settings")?.value;
  const others = Object.keys(isTable(given) ? given : {}).filter((key) => !declared.some(({ name }) => name === key));
  return [...declared, ...others.map((name): Spec => ({ name, doc: "", kind: name === "seed" ? "seed" : "data" }))];
}

/** A layer's own keys, and then the settings of its network. */
export function LayerFields({
  graph,
  layer,
  friendly,
}: {
  graph: Graph;
  layer: Layer;
  friendly?: boolean;
}): ReactElement {
  const network = graph.nodes.find(({ id }) => id === layer.network);
  const ofNetwork = specsOfNetwork(layer, network);
  const has = (key: string): boolean => writtenIn(layer.settings, key) !== undefined;
  const isForArtists = ({ name }: Spec): boolean =>
    ["mask", "group", "priority"].includes(name) ||
    (name === "within" && has(name)) ||
    (name === "edge" && has("area"));
  const unknown = layer.settings
    .filter(({ key }) => key !== "name" && key !== "settings" && !KEYS.some(([{ name }]) => name === key))
    .map(({ key }): [Spec, string] => [{ name: key, kind: "data", doc: "A layer has no such key." }, key]);
  return (
    <FieldScope value={{ graph, file: layer.file, friendly }}>
      {[...KEYS.filter(([spec]) => !friendly || isForArtists(spec)), ...unknown].map(([spec, words]) => (
        <Field
          key={spec.name}
          spec={spec}
          label={friendly ? words : undefined}
          slot={entrySlot("set_layer", layer, spec.name)}
        />
      ))}
      {ofNetwork.length > 0 && (
        <h4>{friendly ? inWords(network?.name ?? "settings") : `Settings for ${network?.name ?? "its network"}`}</h4>
      )}
      {ofNetwork.map((spec) => (
        <Field key={spec.name} spec={spec} slot={networkSlot(layer, spec.name)} />
      ))}
    </FieldScope>
  );
}
