import type { ReactElement } from "react";
import type { DataKind, NodeType, WirePin } from "../api/declarations";
import type { Graph, GraphNode } from "../api/outline";
import { specsOfNode } from "../fields/declared";
import { Field } from "../fields/Field";
import { nodeSlot } from "../fields/slots";
import type { Spec } from "../fields/spec";
import { isReference, writtenIn } from "../fields/values";
import { Section } from "../side/Section";
import { send } from "../state/editing";
import { type ServerState, useServer } from "../state/server";
import { toast } from "../state/toasts";
import { revealNode, scopeOf, useWorkspace } from "../state/workspace";
import type { MenuItem } from "../ui/MenuButton";

interface Props {
  graph: Graph;
  node: GraphNode;
  type?: NodeType;
}

export function KindMark({ carries }: { carries: DataKind[] }): ReactElement {
  const color = `var(--${carries.length === 1 ? carries[0] : "any"})`;
  return <i className="kind-mark" style={{ background: color }} title={carries.join(", ")} />;
}

function specOfInput({ carries, ...pin }: WirePin): Spec {
  return { ...pin, kind: carries.length === 1 && carries[0] === "raster" ? "mask" : "wires" };
}

/** The attributes on the wire that a selector reads, or the types that can be built from parameters alone. */
function withLikelyTexts(spec: Spec, node: GraphNode, { state, results }: ServerState): Spec {
  if (spec.namesPrefab) {
    const prefabs = state?.outline?.types.filter(({ inputs }) => !inputs.some(({ required }) => required));
    return { ...spec, likely: prefabs?.map(({ name }) => name) };
  }
  const source = spec.attributeOf && node.wires.find(({ key }) => key === spec.attributeOf)?.from;
  const path = source && scopeOf(useWorkspace.getState()) + source;
  return path ? { ...spec, likely: results?.nodes?.find((one) => one.path === path)?.attributes } : spec;
}

function commonSpecs(node: GraphNode, type: NodeType | undefined): Spec[] {
  const choices = type?.inputs.map(({ name }) => name) ?? [];
  const loop: Spec = {
    name: "loop",
    kind: "choice",
    choices,
    otherwise: "no loop",
    doc: "Runs it once for each item on that input.",
  };
  const layers: Spec = {
    name: "layers",
    kind: "choice",
    choices,
    otherwise: "not a network",
    doc: "The input that takes each layer's mask.",
  };
  return [
    {
      name: "seed",
      kind: "seed",
      otherwise: "from its name",
      doc: "Varies this node alone: a whole number, a text or a `$parameter`.",
    },
    { name: "bypass", kind: "boolean", default: false, doc: "Switches it off, so that its input passes through." },
    ...(choices.length > 0 ? [loop] : []),
    ...(writtenIn(node.settings, "layers") || (node.inside && choices.length > 0) ? [layers] : []),
  ];
}

async function expose(graph: Graph, node: GraphNode, key: string): Promise<void> {
  const answer = await send({ do: "expose", graph: graph.name, node: node.id, key });
  if (answer) {
    toast(`It is now the parameter $${answer.made[0] ?? key}`);
  }
}

function actionsFor(graph: Graph, node: GraphNode, spec: Spec): MenuItem[] {
  const value = writtenIn(node.settings, spec.name)?.value ?? spec.default;
  const sources = new Set(node.wires.filter(({ key }) => key === spec.name).map(({ from }) => from));
  const canExpose =
    spec.kind !== "wires" && !isReference(value) && sources.size === 0 && !["loop", "layers"].includes(spec.name);
  return [
    ...(canExpose
      ? [{ label: "Expose", note: "make it a parameter", run: () => void expose(graph, node, spec.name) }]
      : []),
    ...[...sources].map((from) => ({
      label: `Go to ${from}`,
      run: () => revealNode(scopeOf(useWorkspace.getState()) + from),
    })),
  ];
}

/** All of a node's settings, from its type's declaration. */
export function NodeFields({ graph, node, type }: Props): ReactElement {
  const inputs = type?.inputs ?? [];
  const results = useServer((server) =>
    type?.parameters.some(({ attributeOf }) => attributeOf) ? server.results : undefined,
  );
  const server = { ...useServer.getState(), results };
  const parameters = specsOfNode(server, node).map((spec) => withLikelyTexts(spec, node, server));
  const common = commonSpecs(node, type);
  const known = [...inputs, ...parameters, ...common].map(({ name }) => name);
  const unknown = node.settings.filter(({ key }) => !known.includes(key) && !(type && key === "type"));
  const field = (spec: Spec, mark?: ReactElement): ReactElement => (
    <Field
      key={spec.name}
      spec={spec}
      mark={mark}
      slot={nodeSlot(graph, node, spec.name)}
      actions={actionsFor(graph, node, spec)}
    />
  );
  return (
    <>
      {unknown.length > 0 && (
        <Section title={type ? "Unknown keys" : "Keys"}>
          {unknown.map(({ key }) => {
            const slot = nodeSlot(graph, node, key);
            const spec: Spec = { name: key, kind: "data", doc: type ? `\`${type.name}\` has no such setting.` : "" };
            return (
              <Field key={key} spec={spec} slot={slot} always>
                <button
                  type="button"
                  className="remove-key"
                  aria-label={`Remove ${key}`}
                  onClick={() => void send(slot.command({}, []))}
                >
                  Remove
                </button>
              </Field>
            );
          })}
        </Section>
      )}
      {inputs.length > 0 && (
        <Section title="Inputs">
          {inputs.map((pin) => field(specOfInput(pin), <KindMark carries={pin.carries} />))}
        </Section>
      )}
      {parameters.length > 0 && <Section title="Settings">{parameters.map((spec) => field(spec))}</Section>}
      <Section title="Flow">{common.map((spec) => field(spec))}</Section>
    </>
  );
}
