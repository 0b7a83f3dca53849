// The lines of text that lie over the picture.

import type { ReactElement } from "react";
import { type ServerState, useServer } from "../../state/server";
import { counted, withCommas } from "../../ui/numbers";
import { useInspected } from "../inspection/inspected";
import { useReadout } from "../readout";
import { useTool } from "../tools/tools";

const MOVES = {
  orbit: "Drag to orbit, Shift+drag to pan",
  fly: "Drag to look, WASD and QE to fly, wheel for speed",
  top: "Drag to pan, wheel to zoom",
};

const MOVES_BESIDE_TOOL = {
  orbit: "Alt+drag to orbit, middle-drag to pan",
  fly: "Right-drag to look, WASD and QE to fly",
  top: "Right-drag to pan, wheel to zoom",
};

const WARNINGS = {
  current: undefined,
  without_unfinished: "Showing the world without its unfinished nodes",
  last_good: "Showing the last good world",
  nothing: undefined,
};

function isOutdated({ state, status, connection }: ServerState): boolean {
  return connection !== "lost" && (!status || status.working || status.version !== state?.version);
}

export function Badge(): ReactElement {
  const outdated = useServer(isOutdated);
  const warning = useServer(({ status }) => status && WARNINGS[status.showing]);
  return (
    <div className="viewport-badges">
      {warning && <span className="viewport-caption viewport-warning">{warning}</span>}
      {outdated && <span className="viewport-caption viewport-updating">Updating…</span>}
    </div>
  );
}

export function Hint(): ReactElement {
  const { hint, takesDrags } = useTool(({ tool }) => tool);
  const mode = useReadout((readout) => readout.mode);
  return (
    <p className="viewport-caption viewport-hint">
      {hint}. <span>{(takesDrags ? MOVES_BESIDE_TOOL : MOVES)[mode]}.</span>
    </p>
  );
}

export function Figures(): ReactElement {
  const { instances, cells, proxies, underPointer } = useReadout();
  return (
    <>
      {underPointer && (
        <output className="viewport-caption" aria-label="Place under the pointer" aria-live="off">
          {underPointer.map((metres, axis) => `${"xyz"[axis]} ${metres.toFixed(1)}`).join("\u2002")}
        </output>
      )}
      <p className="viewport-caption" title="What is drawn. Cells beyond the instance budget are drawn as proxies.">
        <span>
          {counted(instances, "instance")} · {counted(cells, "cell")}
          {proxies > 0 && `, ${withCommas(proxies)} by proxy`}
        </span>
      </p>
    </>
  );
}

/** Says why there is no picture. */
export function Vacancy(): ReactElement | null {
  const empty = useReadout((readout) => readout.empty);
  const unsupported = useReadout((readout) => readout.unsupported);
  const outdated = useServer(isOutdated);
  const broken = useServer(({ status }) => status?.showing === "nothing");
  const inspecting = useInspected(({ message }) => message?.carries !== undefined);
  if (!unsupported && (!empty || outdated || inspecting)) {
    return null;
  }
  const [title, remedy] = unsupported
    ? ["The world cannot be drawn", "This browser has no WebGL 2. Turn on its hardware acceleration, or use another."]
    : broken
      ? ["The world cannot be built", "It will appear when its problems are mended."]
      : [
          "Nothing is here yet",
          "Sculpt, paint or draw with the tools on the left, or add a terrain node to the graph.",
        ];
  return (
    <div className="viewport-caption viewport-vacancy">
      <strong>{title}</strong>
      <span>{remedy}</span>
    </div>
  );
}
