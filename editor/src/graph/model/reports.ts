// What building has to say about each node of the open graph.

import type { NodeResult, Problem, ResultsMessage } from "../../api/messages";
import type { Graph } from "../../api/outline";

export interface Report {
  result?: NodeResult;
  errors: string[];
  warnings: string[];
}

/** The open graph, what goes before its nodes' paths, and all the graphs of the world. */
export interface Standpoint {
  graph: Graph;
  scope: string;
  graphs: Graph[];
}

/** The names of that subgraph, and of all that hold it. */
function holdersOf(inner: Graph, graphs: Graph[]): Set<string> {
  const names = new Set([inner.name]);
  for (const name of names) {
    for (const graph of graphs.filter(({ nodes }) => nodes.some(({ inside }) => inside?.graph === name))) {
      names.add(graph.name);
    }
  }
  return names;
}

/** The nodes that a problem is about, or is inside, each with the message to show there. */
function ownersOf(problem: Problem, { graph, scope, graphs }: Standpoint): [string, string][] {
  const message = problem.message.replace(/^node "[^"]*":? /, "");
  // A problem with how a subgraph is written has no path, since it holds for every use.
  const subgraph = graphs.find(({ name, file }) => name !== "" && file === problem.file);
  const isOfForm = subgraph !== undefined && !problem.node?.includes("/");
  if (isOfForm && subgraph.name !== graph.name) {
    const holders = holdersOf(subgraph, graphs);
    const users = graph.nodes.filter(({ inside }) => inside && holders.has(inside.graph));
    return users.map(({ id }) => [id, `${problem.file}: ${problem.message}`]);
  }
  if (problem.node === undefined) {
    const written = graph.nodes.filter(({ file, line }) => file === problem.file && line === problem.line);
    return written.map(({ id }) => [id, message]);
  }
  if (!isOfForm && !problem.node.startsWith(scope)) {
    return [];
  }
  const path = problem.node.slice(isOfForm ? 0 : scope.length);
  const [first = ""] = path.split("/");
  const node = graph.nodes.find(({ id }) => id === first) ?? graph.nodes.find(({ id }) => first.startsWith(`${id}[`));
  return node ? [[node.id, node.id === path ? message : `${path}: ${message}`]] : [];
}

export function reportsOf(
  { problems, results }: { problems?: Problem[]; results?: ResultsMessage },
  standpoint: Standpoint,
): Map<string, Report> {
  const { graph, scope } = standpoint;
  const byPath = new Map(results?.nodes?.map((result) => [result.path, result]));
  const reports = new Map<string, Report>(
    graph.nodes.map(({ id }) => [id, { result: byPath.get(scope + id), errors: [], warnings: [] }]),
  );
  const found = {
    errors: [...(problems ?? []), ...(results?.problems ?? [])],
    warnings: results?.warnings ?? [],
  };
  for (const tone of ["errors", "warnings"] as const) {
    for (const [id, message] of found[tone].flatMap((problem) => ownersOf(problem, standpoint))) {
      const messages = reports.get(id)?.[tone];
      if (messages && !messages.includes(message)) {
        messages.push(message);
      }
    }
  }
  return reports;
}
