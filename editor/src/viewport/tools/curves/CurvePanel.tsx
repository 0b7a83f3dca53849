import "./curves.css";
import { type ReactElement, useRef } from "react";
import { send } from "../../../state/editing";
import { useServer } from "../../../state/server";
import { type Shortcut, useShortcuts } from "../../../ui/shortcuts";
import { KindChoice } from "./KindChoice";
import { PickedCurve } from "./PickedCurve";
import { finishSketch, setNextKind, setSketch } from "./sketch";
import { pickCurve, pickedCurve, useCurves, useListing } from "./state";

function deletePicked(): void {
  const { sketch, picked, point } = useCurves.getState();
  if (sketch.length > 0) {
    setSketch(sketch.slice(0, -1));
  } else if (picked !== undefined && point !== undefined) {
    void send({ do: "delete_curve_point", curve: picked, index: point }).then((done) => done && pickCurve(picked));
  } else if (picked !== undefined) {
    void send({ do: "delete_curve", curve: picked });
  }
}

const SHORTCUTS: Shortcut[] = [
  { keys: ["Enter"], label: "End the curve", run: () => finishSketch() },
  { keys: ["Delete", "Backspace"], label: "Delete the last point, the picked point or the curve", run: deletePicked },
];

function NextCurve(): ReactElement {
  const kind = useCurves((state) => state.kind);
  const count = useCurves(({ sketch }) => sketch.length);
  return (
    <>
      <header>
        <h2>New curve</h2>
        {count > 1 && (
          <button type="button" className="primary" onClick={() => finishSketch()}>
            Done
          </button>
        )}
      </header>
      <div className="curve-rows">
        <KindChoice kind={kind} onChange={setNextKind} described />
        <p>
          {count > 0
            ? "Enter or a double click ends it, and a click on its first point closes it. Backspace takes a point back."
            : "Shift+click starts on top of another curve."}
        </p>
      </div>
    </>
  );
}

export function CurvePanel(): ReactElement {
  const { version } = useListing();
  const isBehind = useServer(({ state }) => state?.version !== version);
  const viewport = useRef<HTMLElement>(null);
  const curve = useCurves(pickedCurve);
  useShortcuts("Curves", SHORTCUTS, viewport);
  return (
    <section
      ref={(element) => {
        viewport.current = element?.closest("[data-keys]") ?? null;
      }}
      className="floating curve-panel"
      aria-label="Curve"
      aria-busy={isBehind}
    >
      {curve ? <PickedCurve key={curve.name} curve={curve} /> : <NextCurve />}
    </section>
  );
}
