import "./inspector.css";
import type { ReactElement } from "react";
import type { Graph, GraphNode, Outline } from "../api/outline";
import { FieldScope } from "../fields/spec";
import { LayerFields } from "../layers/LayerFields";
import { Section } from "../side/Section";
import { typeNamed, useServer } from "../state/server";
import { useWorkspace } from "../state/workspace";
import { Prose } from "../ui/Prose";
import { Heading } from "./Heading";
import { NodeFields } from "./NodeFields";
import { NodeFindings } from "./NodeFindings";
import { Outputs } from "./Outputs";
import { PinFields } from "./PinFields";
import { Several } from "./Several";

function PlainNode({ graph, node }: { graph: Graph; node: GraphNode }): ReactElement {
  const type = useServer((server) => typeNamed(server, node.type));
  return (
    <>
      <Heading graph={graph} node={node} sort={node.type}>
        <p>
          <Prose text={type?.summary ?? ""} />
        </p>
        {node.note && <p className="note">{node.note}</p>}
        {type && type.reach !== "none" && (
          <p className="doc" title="How far around a place it reads its inputs">
            Reach: <Prose text={type.reach} />
          </p>
        )}
      </Heading>
      <NodeFields graph={graph} node={node} type={type} />
      {node.outputs.length > 1 && <Outputs node={node} type={type} />}
    </>
  );
}

function OneNode({ graph, outline, node }: { graph: Graph; outline: Outline; node: GraphNode }): ReactElement {
  if (node.role === "node") {
    return <PlainNode graph={graph} node={node} />;
  }
  const layer = node.role === "layer" ? outline.layers.find(({ name }) => name === node.name) : undefined;
  return (
    <>
      <Heading graph={graph} node={node} sort={layer?.placement ? "placement" : node.role} />
      {layer ? (
        <Section title="Layer">
          <LayerFields graph={graph} layer={layer} />
        </Section>
      ) : (
        <PinFields graph={graph} node={node} />
      )}
    </>
  );
}

export function Inspector({ graph, outline }: { graph: Graph; outline: Outline }): ReactElement {
  const selection = useWorkspace((workspace) => workspace.selection);
  const nodes = graph.nodes.filter(({ id }) => selection.includes(id));
  const [node, other] = nodes;
  if (!node) {
    return <div className="empty">Select a node in the graph to see its settings.</div>;
  }
  return (
    <section aria-label="Inspector">
      <FieldScope key={graph.name} value={{ graph, file: node.file, readOnly: graph.preset }}>
        {other ? <Several graph={graph} nodes={nodes} /> : <OneNode graph={graph} outline={outline} node={node} />}
      </FieldScope>
      {!other && <NodeFindings node={node} />}
    </section>
  );
}
