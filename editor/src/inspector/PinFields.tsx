import type { ReactElement } from "react";
import type { Graph, GraphNode } from "../api/outline";
import { Field } from "../fields/Field";
import { nodeSlot } from "../fields/slots";
import type { Spec } from "../fields/spec";
import { Section } from "../side/Section";

const choices = ["points", "raster", "table", "curves", "meshes", "any"];
const DOC: Spec = { name: "doc", kind: "text", doc: "What it is, for those who use the subgraph." };

const OF_INPUTS: Spec[] = [
  { name: "type", kind: "choice", choices, required: true, doc: "What its wire carries." },
  { name: "optional", kind: "boolean", default: false, doc: "Whether it may be left out." },
  { name: "default", kind: "number", doc: "For a raster: the number that stands for it if it is left out." },
  DOC,
];
const OF_OUTPUTS: Spec[] = [
  { name: "from", kind: "wires", required: true, doc: "The wires that it hands on." },
  { name: "type", kind: "choice", choices, otherwise: "that of its wires", doc: "What it carries." },
  DOC,
];

/** An input or an output of a subgraph. */
export function PinFields({ graph, node }: { graph: Graph; node: GraphNode }): ReactElement {
  return (
    <Section title="Settings">
      {(node.role === "input" ? OF_INPUTS : OF_OUTPUTS).map((spec) => (
        <Field key={spec.name} spec={spec} slot={nodeSlot(graph, node, spec.name)} />
      ))}
    </Section>
  );
}
