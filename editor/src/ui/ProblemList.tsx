import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import type { Problem } from "../api/messages";

interface Props {
  problems: Problem[];
  tone: "error" | "warning";
  /** With it, those about a node are buttons. */
  onPick?: (problem: Problem) => void;
}

export function placeOf({ file, line }: Problem): string {
  return line > 0 ? `${file}:${line}` : file;
}

export function ProblemList({ problems, tone, onPick }: Props): ReactElement {
  const Icon = tone === "error" ? CircleAlert : TriangleAlert;
  const distinct = new Map(problems.map((problem) => [`${placeOf(problem)} ${problem.message}`, problem]));
  return (
    <ul className={`problems ${tone}`}>
      {[...distinct].map(([key, problem]) => {
        const content = (
          <>
            <Icon />
            <span>
              {problem.message} <span className="place">{placeOf(problem)}</span>
            </span>
          </>
        );
        return (
          <li key={key}>
            {onPick && problem.node ? (
              <button type="button" className="problem" title="Show the node" onClick={() => onPick(problem)}>
                {content}
              </button>
            ) : (
              <div className="problem">{content}</div>
            )}
          </li>
        );
      })}
    </ul>
  );
}
