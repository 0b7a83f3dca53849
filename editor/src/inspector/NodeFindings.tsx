import type { ReactElement } from "react";
import type { Problem } from "../api/messages";
import type { GraphNode } from "../api/outline";
import { subgraphAtFault, useFindings } from "../state/findings";
import { scopeOf, useWorkspace } from "../state/workspace";
import { ProblemList } from "../ui/ProblemList";

/** They go below the fields, so that one that comes in the middle of a drag moves nothing under the pointer. */
export function NodeFindings({ node }: { node: GraphNode }): ReactElement {
  const path = useWorkspace(scopeOf) + node.id;
  const { problems, warnings } = useFindings();
  const isHere = (problem: Problem): boolean => {
    const { node: about = "" } = problem;
    const holder = subgraphAtFault(problem);
    if (holder) {
      return holder.name === node.inside?.graph || (holder.file === node.file && about === node.id);
    }
    return about === path || about.startsWith(`${path}/`) || about.startsWith(`${path}[`);
  };
  return (
    <div className="node-findings">
      <ProblemList problems={problems.filter(isHere)} tone="error" />
      <ProblemList problems={warnings.filter(isHere)} tone="warning" />
    </div>
  );
}
