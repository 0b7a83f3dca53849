import "../walls/plan.css";
import "./walk.css";
import { DoorOpen, Grid2x2, Trash2 } from "lucide-react";
import type { MouseEvent, ReactElement } from "react";
import { createPortal } from "react-dom";
import { viewportHost } from "../walls/host";
import { ChoiceRow } from "../walls/rows";
import { type Deed, useWalking } from "./walking";

function Deeds(): ReactElement {
  const { aimedAt, perform } = useWalking();
  const on =
    (deed: Deed) =>
    ({ currentTarget }: MouseEvent<HTMLElement>): void => {
      currentTarget.blur();
      viewportHost()?.focus();
      perform?.(deed);
    };
  return aimedAt === "opening" ? (
    <button type="button" onClick={on("remove")}>
      <Trash2 /> Wall it up <kbd>Delete</kbd>
    </button>
  ) : (
    <div className="plan-buttons">
      <button type="button" disabled={!aimedAt} title="Cut a door in the wall that you look at" onClick={on("door")}>
        <DoorOpen /> Door <kbd>E</kbd>
      </button>
      <button
        type="button"
        disabled={!aimedAt}
        title="Cut a window in the wall that you look at"
        onClick={on("window")}
      >
        <Grid2x2 /> Window <kbd>Q</kbd>
      </button>
    </div>
  );
}

export function WalkPanel(): ReactElement {
  const { height, stepHeight, slopeLimit, loading, locked, problem, passable } = useWalking();
  const set = useWalking.setState;
  const host = viewportHost();
  const help = locked ? "Escape frees the mouse." : "Drag to look, or click the view to steer with the mouse.";
  return (
    <section className="floating plan-panel walk-panel" aria-label="Walk">
      <div className="plan-body">
        <p role="status">{loading && !problem ? "Loading the collision…" : help}</p>
        {problem && <p className="plan-problem">{problem}</p>}
        {passable.length > 0 && <p className="plan-problem">No collider is set on: {passable.join(", ")}.</p>}
        <Deeds />
        <details>
          <summary>Character</summary>
          <ChoiceRow label="Height" value={height} min={1} max={4} onChange={(to) => set({ height: to })} />
          <ChoiceRow
            label="Step height"
            value={stepHeight}
            min={0.1}
            max={0.8}
            onChange={(to) => set({ stepHeight: to })}
          />
          <ChoiceRow
            label="Slope limit"
            value={slopeLimit}
            min={5}
            max={80}
            unit="degrees"
            onChange={(to) => set({ slopeLimit: to })}
          />
        </details>
      </div>
      {host && !loading && createPortal(<div className="walk-sight" />, host)}
    </section>
  );
}
