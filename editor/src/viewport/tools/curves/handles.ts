// What can be taken hold of, and which of it a pointer is on.

import { Vector3 } from "three";
import type { ControlPoint, DrawnCurve } from "../../../api/tools/curves";
import { distanceToPath, projector } from "../../gizmo/screen";
import type { Cells } from "../../world/Cells";
import type { Aim, Pointer, ToolContext } from "../tool";
import { edgeAt, isGrounded, isWide, laid, middleOf, stepsAlong } from "./places";
import { pickedCurve, useCurves } from "./state";

const PIXELS = { surelyPoint: 6, handle: 10, line: 7 };

export type Handle = { place: Vector3 } & (
  | { kind: "point"; curve: DrawnCurve; point: ControlPoint }
  /** `side` is 1 for the left width or the leaving tangent, and -1 for the others. */
  | { kind: "width" | "tangent"; curve: DrawnCurve; point: ControlPoint; side: number; from: Vector3 }
  | { kind: "middle"; curve: DrawnCurve }
  /** `index` is what a point would have there. */
  | { kind: "line"; curve: DrawnCurve; index: number }
  | { kind: "site"; name: string }
);

function handlesOfPoint(cells: Cells, curve: DrawnCurve, point: ControlPoint, isPicked: boolean): Handle[] {
  const grounded = isGrounded(curve.tags);
  const from = laid(cells, curve.paths[0]?.[point.vertex] ?? [0, 0, 0], grounded);
  const handles: Handle[] = [{ kind: "point", curve, point, place: from }];
  for (const side of [1, -1]) {
    const [x, y] = side > 0 ? point.leaving : point.arriving;
    if (isPicked && (x !== 0 || y !== 0)) {
      const place = new Vector3(x, y, 0).multiplyScalar(side / 3).add(from);
      handles.push({ kind: "tangent", curve, point, side, from, place });
    }
    if (isWide(curve)) {
      const place = laid(cells, edgeAt(curve, point.vertex, side), grounded);
      handles.push({ kind: "width", curve, point, side, from, place });
    }
  }
  return handles;
}

/** Those of the picked curve, and the sites of placements. */
export function handlesShown(cells: Cells): Handle[] {
  const state = useCurves.getState();
  const curve = pickedCurve(state);
  const handles = state.listing.placed.flatMap(({ name, site }): Handle[] =>
    site ? [{ kind: "site", name, place: laid(cells, site) }] : [],
  );
  if (curve?.closed) {
    handles.push({ kind: "middle", curve, place: laid(cells, middleOf(curve).at, isGrounded(curve.tags)) });
  }
  return handles.concat(
    curve?.points.flatMap((one) => handlesOfPoint(cells, curve, one, one.index === state.point)) ?? [],
  );
}

/** The nearest, if it is within so many pixels. */
export function lineUnder(
  { pixel, ray }: Aim,
  { rig, cells }: Pick<ToolContext, "rig" | "cells">,
  curves: DrawnCurve[],
  pixels = PIXELS.line,
): (Handle & { kind: "line" }) | undefined {
  const project = projector(rig);
  let [found, least] = [undefined as (Handle & { kind: "line" }) | undefined, pixels];
  for (const curve of curves) {
    const steps = stepsAlong(cells, curve.paths[0] ?? [], curve.closed, isGrounded(curve.tags));
    const shown = steps.map(({ place }) => project(place));
    for (const [at, { place: from, vertex }] of steps.entries()) {
      const [start, end, to] = [shown[at], shown[at + 1], steps[at + 1]?.place];
      const distance = start && end ? distanceToPath(pixel, [start, end]) : Infinity;
      if (to && distance < least) {
        const place = new Vector3();
        ray.distanceSqToSegment(from, to, undefined, place);
        const index = curve.points.find((point) => point.vertex > vertex)?.index ?? curve.written;
        [found, least] = [{ kind: "line", curve, index, place }, distance];
      }
    }
  }
  return found;
}

export function handleUnder(pointer: Pointer, context: ToolContext): Handle | undefined {
  const project = projector(context.rig);
  const near = handlesShown(context.cells)
    .map((handle) => ({ handle, distance: project(handle.place)?.distanceTo(pointer.pixel) ?? Infinity }))
    .filter(({ distance }) => distance < PIXELS.handle)
    .sort((a, b) => a.distance - b.distance);
  // From afar, a point's other handles crowd round it.
  const point = near.find(({ handle, distance }) => handle.kind === "point" && distance < PIXELS.surelyPoint);
  return (point ?? near[0])?.handle ?? lineUnder(pointer, context, useCurves.getState().listing.curves);
}
