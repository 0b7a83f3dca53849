// What this page has open and selected. None of it is part of the world.

import { create } from "zustand";
import type { Vec3 } from "../api/declarations";
import type { Graph } from "../api/outline";
import { type ServerState, useServer } from "./server";

/** A subgraph that has been entered, and the node that it was entered through. */
export interface Entered {
  node: string;
  graph: string;
  path: string;
}

export interface Workspace {
  /** The simple mode has no graph: only parameters and layers. */
  mode: "graph" | "simple";
  /** From the world's own graph inwards. */
  trail: Entered[];
  /** The ids of nodes in the open graph. If it is just one, that one is inspected. */
  selection: string[];
  /** Of the inspected node. By default, its first output and all its items. */
  output?: string;
  item?: string;
  /** Each request is a new object. The graph shows those nodes, and the viewport that place. */
  showNodes?: { nodes: string[] };
  showPlace?: { at: Vec3; radius: number };
}

export const useWorkspace = create<Workspace>(() => ({ mode: "graph", trail: [], selection: [] }));

export function select(selection: string[]): void {
  const held = useWorkspace.getState().selection;
  if (held.length !== selection.length || held.some((id, index) => id !== selection[index])) {
    useWorkspace.setState({ selection, output: undefined, item: undefined });
  }
}

/** What goes before the names of the open graph's nodes, to make their paths. */
export function scopeOf(workspace: Workspace): string {
  return workspace.trail.map((entered) => entered.path).join("");
}

export function graphNamed(server: ServerState, name: string): Graph | undefined {
  return server.state?.outline?.graphs.find((graph) => graph.name === name);
}

export function useOpenGraph(): Graph | undefined {
  const name = useWorkspace((workspace) => workspace.trail.at(-1)?.graph ?? "");
  return useServer((server) => graphNamed(server, name));
}

/** "path" or "path.output", if one node with an output is selected. */
export function inspectedWire(workspace: Workspace): string | undefined {
  const [id, other] = workspace.selection;
  if (id === undefined || other !== undefined || id.startsWith(".")) {
    return undefined;
  }
  return scopeOf(workspace) + id + (workspace.output ? `.${workspace.output}` : "");
}

/** Opens the graph that holds the node of that path, such as "woodland[oaks]/seeds", and selects it. */
export function revealNode(path: string): void {
  const trail: Entered[] = [];
  let found: string | undefined;
  const parts = path.split("/");
  for (const [index, part] of parts.entries()) {
    const nodes = graphNamed(useServer.getState(), trail.at(-1)?.graph ?? "")?.nodes ?? [];
    const node = nodes.find(({ id }) => id === part) ?? nodes.find(({ id }) => part.startsWith(`${id}[`));
    found = node?.id;
    if (!node?.inside || index + 1 === parts.length) {
      break;
    }
    trail.push({ node: node.id, graph: node.inside.graph, path: `${part}/` });
  }
  const selection = found === undefined ? [] : [found];
  useWorkspace.setState({ mode: "graph", trail, showNodes: { nodes: selection } });
  select(selection);
}
