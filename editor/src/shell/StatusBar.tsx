import { CircleAlert, TriangleAlert } from "lucide-react";
import { type ReactElement, useRef, useState } from "react";
import type { Problem } from "../api/messages";
import { revealProblem, useFindings } from "../state/findings";
import { type ServerState, useServer } from "../state/server";
import { counted } from "../ui/numbers";
import { ProblemList } from "../ui/ProblemList";
import { useDismiss } from "../ui/useDismiss";

const SHOWING = {
  current: "Up to date",
  without_unfinished: "Showing the world without its unfinished nodes",
  last_good: "Showing the last good world",
  nothing: "Nothing can be built yet",
};

function activityOf({ connection, state, status, results }: ServerState): string | undefined {
  if (connection !== "open" || !state) {
    return connection === "lost" ? "Not connected" : "Connecting";
  }
  if (status?.version !== state.version || status.working) {
    return "Building the view";
  }
  return results?.version === state.version ? undefined : "Counting the whole world";
}

function Activity(): ReactElement {
  const activity = useServer(activityOf);
  const lost = useServer(({ connection }) => connection === "lost");
  const showing = useServer(({ status }) => status?.showing ?? "nothing");
  const progress = useServer((server) => server.progress);
  const tone = lost ? "error" : activity ? "busy" : showing === "current" ? "good" : "warning";
  return (
    <div className="activity">
      <span className={`lamp ${tone}`} />
      {activity ?? SHOWING[showing]}
      {tone === "busy" && progress > 0 && progress < 1 && <progress value={progress} aria-label="Progress" />}
    </div>
  );
}

function Findings(): ReactElement {
  const { problems, warnings } = useFindings();
  const [open, setOpen] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  useDismiss(box, open, () => setOpen(false));
  const pick = (problem: Problem): void => {
    revealProblem(problem);
    setOpen(false);
  };
  return (
    <div ref={box} className="findings">
      <button type="button" className="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
        <span className={problems.length > 0 ? "error" : undefined}>
          <CircleAlert /> {counted(problems.length, "problem")}
        </span>{" "}
        <span className={warnings.length > 0 ? "warning" : undefined}>
          <TriangleAlert /> {counted(warnings.length, "warning")}
        </span>
      </button>
      {open && (
        <section className="floating" aria-label="Problems and warnings">
          <ProblemList problems={problems} tone="error" onPick={pick} />
          <ProblemList problems={warnings} tone="warning" onPick={pick} />
          {problems.length + warnings.length === 0 && <p>Nothing is wrong.</p>}
        </section>
      )}
    </div>
  );
}

function Totals(): ReactElement {
  const results = useServer((server) => server.results);
  const current = useServer(({ state }) => state?.version === results?.version);
  return (
    <div className="totals">
      <span className="digest" title="The digest, which croft build prints for the same world">
        {current && results?.digest && (
          <output aria-label="Digest" aria-live="off">
            {results.digest}
          </output>
        )}
      </span>
      {results?.instances !== undefined && (
        <span className={current ? undefined : "stale"}>{counted(results.instances, "instance")}</span>
      )}
    </div>
  );
}

export function StatusBar(): ReactElement {
  return (
    <footer className="status-bar">
      <Findings />
      <Activity />
      <Totals />
    </footer>
  );
}
