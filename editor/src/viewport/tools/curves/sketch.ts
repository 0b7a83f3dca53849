// The curve that is being drawn. It is in the world from its second point on, as one gesture.

import type { Vec3 } from "../../../api/declarations";
import { send } from "../../../state/editing";
import { pickCurve, useCurves } from "./state";

interface Sent {
  gesture: string;
  name?: string;
}

let sent: Sent | undefined;
let queue: Promise<unknown> = Promise.resolve();

function show(through: Vec3[], closed: boolean): void {
  sent ??= { gesture: crypto.randomUUID() };
  const mine = sent;
  const { kind } = useCurves.getState();
  // In turn, as each needs the name that the first was given: if another edit has come between, it is replaced.
  queue = queue.then(async () => {
    const { gesture, name } = mine;
    const answer = await send({ do: "draw_curve", through, closed, kind, replaces: name, gesture, anew: true });
    mine.name = answer?.made[0] ?? name;
  });
}

function conclude(verb: "end_gesture" | "cancel_gesture"): void {
  const mine = sent;
  sent = undefined;
  queue = queue.then(async () => {
    if (mine) {
      await send({ do: verb, gesture: mine.gesture });
      pickCurve(verb === "end_gesture" ? mine.name : undefined);
    }
  });
}

export function setSketch(sketch: Vec3[]): void {
  useCurves.setState({ sketch, picked: undefined, point: undefined });
  if (sketch.length > 1) {
    show(sketch, false);
  } else {
    conclude("cancel_gesture");
  }
}

export function finishSketch(closed = false): void {
  const { sketch } = useCurves.getState();
  if (closed) {
    show(sketch, true);
  }
  useCurves.setState({ sketch: [] });
  conclude("end_gesture");
}

/** It is drawn afresh, so that it takes its name from its kind. */
export function setNextKind(kind: string): void {
  const { sketch } = useCurves.getState();
  useCurves.setState({ kind });
  if (sketch.length > 1) {
    conclude("cancel_gesture");
    show(sketch, false);
  }
}
