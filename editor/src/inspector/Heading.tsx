import type { ReactElement, ReactNode } from "react";
import type { Graph, GraphNode } from "../api/outline";
import { TextField } from "../fields/TextField";
import { send } from "../state/editing";
import { select, useWorkspace } from "../state/workspace";

interface Props {
  graph: Graph;
  node: GraphNode;
  /** Its type, or its role. */
  sort: string;
  children?: ReactNode;
}

/** A node's name, and what it is. */
export function Heading({ graph, node, sort, children }: Props): ReactElement {
  const rename = async (typed: string): Promise<boolean> => {
    const name = typed.trim();
    const before = useWorkspace.getState().selection;
    const answer = await send({ do: "rename_node", graph: graph.name, node: node.id, name });
    const now = useWorkspace.getState().selection;
    if (answer && before[0] === node.id && (now === before || now.length === 0)) {
      select([name]);
    }
    return answer !== undefined;
  };
  return (
    <header className="node-heading">
      <div className="line">
        {node.role === "node" && !graph.preset ? (
          <TextField label="Name" text={node.name} onCommit={rename} />
        ) : (
          <h2>{node.name}</h2>
        )}
        <span className="sort">{sort}</span>
      </div>
      {children}
      <p className="doc">
        {node.file}:{node.line}
      </p>
      {graph.preset && (
        <div className="preset">
          This is inside a preset, which cannot be changed.
          <button type="button" onClick={() => void send({ do: "copy_preset", graph: graph.name })}>
            Edit a copy
          </button>
        </div>
      )}
    </header>
  );
}
