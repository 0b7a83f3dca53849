// What building has to say about each node of the open graph.

import type { NodeResult, Problem, ResultsMessage } from "../../api/messages";
import type { Graph } from "../../api/outline";

export interface Report {
  result?: NodeResult;
  errors: string[];
  warnings: string[];
}

/** The node that a problem is about, or is inside; and the message to show there. */
function ownerOf(problem: Problem, graph: Graph, scope: string): [string, string] | undefined {
  const message = problem.message.replace(/^node "[^"]*":? /, "");
  if (problem.node === undefined) {
    const node = graph.nodes.find(({ file, line }) => file === problem.file && line === problem.line);
    return node && [node.id, message];
  }
  if (!problem.node.startsWith(scope)) {
    return undefined;
  }
  const path = problem.node.slice(scope.length);
  const [first = ""] = path.split("/");
  const node = graph.nodes.find(({ id }) => id === first) ?? graph.nodes.find(({ id }) => first.startsWith(`${id}[`));
  return node && [node.id, node.id === path ? message : `${path}: ${message}`];
}

export function reportsOf(
  { problems, results }: { problems?: Problem[]; results?: ResultsMessage },
  graph: Graph,
  scope: string,
): Map<string, Report> {
  const byPath = new Map(results?.nodes?.map((result) => [result.path, result]));
  const reports = new Map<string, Report>(
    graph.nodes.map(({ id }) => [id, { result: byPath.get(scope + id), errors: [], warnings: [] }]),
  );
  const found = {
    errors: [...(problems ?? []), ...(results?.problems ?? [])],
    warnings: results?.warnings ?? [],
  };
  for (const tone of ["errors", "warnings"] as const) {
    for (const problem of found[tone]) {
      const owner = ownerOf(problem, graph, scope);
      const messages = owner && reports.get(owner[0])?.[tone];
      if (messages && !messages.includes(owner[1])) {
        messages.push(owner[1]);
      }
    }
  }
  return reports;
}
