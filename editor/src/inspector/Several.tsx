import type { ReactElement } from "react";
import type { Graph, GraphNode } from "../api/outline";
import { writtenIn } from "../fields/values";
import { Section } from "../side/Section";
import { send } from "../state/editing";
import { select } from "../state/workspace";

export function Several({ graph, nodes }: { graph: Graph; nodes: GraphNode[] }): ReactElement {
  const plain = nodes.filter(({ role }) => role === "node");
  const on = !plain.every(({ settings }) => writtenIn(settings, "bypass")?.value === true);
  const bypass = (): void => void send({ do: "bypass", graph: graph.name, nodes: plain.map(({ id }) => id), on });
  const remove = (): void => void send({ do: "delete_nodes", graph: graph.name, nodes: nodes.map(({ id }) => id) });
  return (
    <Section title={`${nodes.length} nodes`}>
      <fieldset className="adders" disabled={graph.preset}>
        <button type="button" disabled={plain.length === 0} onClick={bypass}>
          {on ? "Bypass all" : "Switch all on"}
        </button>
        <button type="button" onClick={remove}>
          Delete all
        </button>
      </fieldset>
      {nodes.map(({ id, name, type, role }) => (
        <button key={id} type="button" className="popup-item listed-node" onClick={() => select([id])}>
          <span>{name}</span> <small>{type || role}</small>
        </button>
      ))}
    </Section>
  );
}
