import { type ReactElement, useEffect, useState } from "react";
import type { BuildReport } from "../api/builds";
import { ask, problemsOf } from "../api/client";
import type { Region } from "../api/declarations";
import type { Problem } from "../api/messages";
import { ProblemList } from "../ui/ProblemList";
import { BuildList } from "./BuildList";
import { FreshnessMap } from "./FreshnessMap";

const POLL_MILLISECONDS = 1000;
const ACTIVITIES: Record<BuildReport["activity"], string> = {
  "": "Idle",
  queue: "Idle",
  plan: "Looking at what has changed",
  whole: "Building the world",
  region: "Building a region",
};

function useReport(): { report?: BuildReport; trouble: Problem[] } {
  const [held, setHeld] = useState<{ report?: BuildReport; trouble: Problem[] }>({ trouble: [] });
  useEffect(() => {
    const poll = (): void => {
      ask("builds", {}).then(
        (report) => setHeld({ report, trouble: [] }),
        (error) => setHeld(({ report }) => ({ report, trouble: problemsOf(error) })),
      );
    };
    poll();
    const timer = setInterval(poll, POLL_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);
  return held;
}

export function BuildsPage(): ReactElement {
  const { report, trouble } = useReport();
  const [region, setRegion] = useState<Region>();
  const [refused, setRefused] = useState<Problem[]>([]);
  const request = (): void => {
    setRefused([]);
    if (region) {
      ask("build_region", { region }).then(
        () => setRegion(undefined),
        (error) => setRefused(problemsOf(error)),
      );
    }
  };
  return (
    <main className="builds">
      <header>
        <img src="icon.svg" alt="Croft" />
        <h1>{report?.name}</h1>
        <p role="status">{report && ACTIVITIES[report.activity]}</p>
        <a href="./">Open the editor</a>
      </header>
      <section aria-label="Cells">
        {report && <FreshnessMap map={report.map} queue={report.queue} region={region} onChoose={setRegion} />}
        <p className="request">
          <button type="button" className="primary" disabled={!region} onClick={request}>
            Build this region now
          </button>
          {region ? `[${region.join(", ")}]` : "Drag over the map to choose one."}
        </p>
        {report && report.queue.length > 0 && <p>Waiting for: {report.queue.map(({ user }) => user).join(", ")}</p>}
        <ProblemList problems={[...trouble, ...refused, ...(report?.problems ?? [])]} tone="error" />
      </section>
      <BuildList builds={report?.builds ?? []} />
    </main>
  );
}
