// Clicking doors and windows into walls.

import type { Vector3 } from "three";
import type { OpeningShape } from "../../../api/tools/walls";
import { send } from "../../../state/editing";
import { toast } from "../../../state/toasts";
import type { Pointer } from "../tool";
import { useWallChoices } from "./choices";
import { type Mode, metres, type Sketch } from "./mode";
import { openingPaths, pathMarks } from "./outlines";
import type { PlanView } from "./PlanView";
import { fitted, flat, placeOf, type Spot } from "./wallPlaces";

export function cutOpening(aimed: Spot, shape: OpeningShape): void {
  const spot = fitted(aimed, shape);
  if (spot.fault) {
    toast(spot.fault);
  } else {
    void send({
      do: "set_opening",
      building: spot.building.name,
      ...shape,
      at: flat(placeOf(spot)),
      storey: spot.storey,
    });
  }
}

/** With the lengths of wall that it leaves on each side. */
export function openingSketch(spot: Spot & { fault?: string }, shape: OpeningShape, origin: Vector3): Sketch {
  const stretches = [
    [0, spot.along - shape.width / 2],
    [spot.along + shape.width / 2, spot.line.distance()],
  ] as const;
  return {
    marks: pathMarks(openingPaths(spot, shape), origin, spot.fault ? "error" : "accent"),
    labels: stretches
      .filter(([from, to]) => to - from > shape.width / 2)
      .map(([from, to]) => ({ at: placeOf({ ...spot, along: (from + to) / 2 }), text: metres(to - from) })),
  };
}

export function cutting(view: PlanView, kind: "door" | "window"): Mode {
  let aimed: Spot | undefined;
  const shape = (): OpeningShape => useWallChoices.getState()[kind];
  return {
    move(pointer: Pointer): void {
      aimed = view.spotOf(pointer);
    },
    click(pointer: Pointer): void {
      const spot = view.spotOf(pointer);
      aimed = undefined;
      spot ? cutOpening(spot, shape()) : toast(`Click a wall to cut a ${kind} in it.`);
    },
    leave(): void {
      aimed = undefined;
    },
    sketch: (origin) => (aimed ? openingSketch(fitted(aimed, shape()), shape(), origin) : { marks: [], labels: [] }),
  };
}
