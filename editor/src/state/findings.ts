// The problems and warnings that hold for the world as it is.

import { useMemo } from "react";
import type { Problem } from "../api/messages";
import type { Graph } from "../api/outline";
import { useServer } from "./server";
import { graphNamed, revealNode } from "./workspace";

/** Those of the last build stay until the next has finished, so that they do not flicker during a drag. */
export function useFindings(): { problems: Problem[]; warnings: Problem[] } {
  const read = useServer(({ status }) => status?.problems);
  const built = useServer(({ results }) => results?.problems);
  const warnings = useServer(({ results }) => results?.warnings);
  return useMemo(() => {
    const isNew = (problem: Problem): boolean => !read?.some(({ message }) => message === problem.message);
    return { problems: [...(read ?? []), ...(built ?? []).filter(isNew)], warnings: warnings ?? [] };
  }, [read, built, warnings]);
}

/** A problem in the form of a subgraph names its node without a path, and only its file tells the graph. */
export function subgraphAtFault({ file, node }: Problem): Graph | undefined {
  const graphs = useServer.getState().state?.outline?.graphs;
  return graphs?.find((graph) => graph.name !== "" && graph.file === file && graph.nodes.some(({ id }) => id === node));
}

/** What goes before the paths of a graph's nodes, in the nearest of its uses. */
function scopeOfGraph(name: string): string {
  const scopes = new Map([["", ""]]);
  for (const [graph, scope] of scopes) {
    for (const { inside } of graphNamed(useServer.getState(), graph)?.nodes ?? []) {
      if (inside && !scopes.has(inside.graph)) {
        scopes.set(inside.graph, scope + inside.path);
      }
    }
  }
  return scopes.get(name) ?? "";
}

export function revealProblem(problem: Problem): void {
  revealNode(scopeOfGraph(subgraphAtFault(problem)?.name ?? "") + (problem.node ?? ""));
}
