// What can be brushed, and which of those is.

import { useEffect } from "react";
import { create } from "zustand";
import { ask } from "../../../api/client";
import type { BrushTarget } from "../../../api/tools/brushes";
import { useServer } from "../../../state/server";
import { inspectedWire, useWorkspace } from "../../../state/workspace";
import { usePaint, useSculpt, useStroke } from "./settings";

export const useTargets = create<{ nodes: BrushTarget[] }>(() => ({ nodes: [] }));

export interface PaintTarget {
  name: string;
  holds: BrushTarget["holds"] | "layer";
}

export function paintTargets(): PaintTarget[] {
  const layers = useServer.getState().state?.outline?.layers ?? [];
  const nodes = useTargets.getState().nodes.filter(({ holds }) => holds !== "offsets");
  return [
    ...layers.map(({ name }): PaintTarget => ({ name, holds: "layer" })).reverse(),
    ...nodes.map(({ path, holds }) => ({ name: path, holds })),
  ];
}

/** Until one is chosen, the first. One that has gone is not replaced, lest a stroke land on another by surprise. */
export function paintTarget(): PaintTarget | undefined {
  const { target } = usePaint.getState();
  return paintTargets().find(({ name }) => target === undefined || name === target);
}

export function laysIds(): boolean {
  const holds = paintTarget()?.holds;
  return holds === "ids" || (holds === "nothing" && usePaint.getState().startsIds);
}

export function sculptTarget(): string | undefined {
  const { target } = useSculpt.getState();
  return useTargets.getState().nodes.find(({ path, holds }) => path === target && holds === "offsets")?.path;
}

/** The selection that the brushes last went by, so that a later choice in their panels stands. */
let followed: string[] | undefined;

function followSelection(): void {
  const workspace = useWorkspace.getState();
  const target = inspectedWire({ ...workspace, output: undefined });
  if (workspace.selection === followed) {
    return;
  }
  if (paintTargets().some(({ name }) => name === target)) {
    followed = workspace.selection;
    usePaint.setState({ target });
  } else if (useTargets.getState().nodes.some(({ path }) => path === target)) {
    followed = workspace.selection;
    useSculpt.setState({ target });
  }
}

export function choosePaintTarget(target: string): void {
  followed = useWorkspace.getState().selection;
  usePaint.setState({ target });
}

useTargets.subscribe(followSelection);
useWorkspace.subscribe(followSelection);

/** The `paint` and `sculpt` nodes, which are asked for again between strokes. */
export function useBrushNodes(): BrushTarget[] {
  const version = useServer(({ state }) => state?.version);
  const underWay = useStroke((stroke) => stroke.underWay);
  useEffect(() => {
    const stop = new AbortController();
    if (version !== undefined && !underWay) {
      // A world that cannot be read says so itself.
      ask("brush_targets", {}, stop.signal).then(
        ({ targets }) => useTargets.setState({ nodes: targets }),
        () => undefined,
      );
    }
    return () => stop.abort();
  }, [version, underWay]);
  return useTargets(({ nodes }) => nodes);
}
