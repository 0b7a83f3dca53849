// Dragging the reference image, and clicking the two places that scale it.

import { Plane, Vector3 } from "three";
import type { Reference } from "../../../api/tools/walls";
import { Gesture } from "../../../state/editing";
import type { Pointer } from "../tool";
import { useWallChoices } from "./choices";
import { type Mode, metres, type Sketch } from "./mode";
import { dotMarks, pathMarks } from "./outlines";
import { usePlan } from "./plan";
import { placing } from "./reference";
import type { Sheet } from "./Sheet";
import { planDistance, UP } from "./wallPlaces";

export function placingImage(sheet: Sheet): Mode {
  let drag: { from: Vector3; image: Reference; gesture: Gesture } | undefined;
  let aim: Vector3 | null = null;
  const placeOf = (pointer: Pointer, z = sheet.height()): Vector3 | null =>
    pointer.ray.intersectPlane(new Plane(UP, -z), new Vector3());
  return {
    down(pointer): boolean {
      const [from, image] = [placeOf(pointer), usePlan.getState().reference];
      const grips =
        from && image && sheet.covers(from) && !useWallChoices.getState().measured && !pointer.event.shiftKey;
      drag = grips ? { from, image, gesture: new Gesture() } : undefined;
      return drag !== undefined;
    },
    move(pointer): void {
      aim = placeOf(pointer, drag?.from.z);
      if (drag && aim) {
        const { from, image, gesture } = drag;
        gesture.update(
          placing(image, { center: [image.center[0] + aim.x - from.x, image.center[1] + aim.y - from.y] }),
        );
      }
    },
    up(): void {
      void drag?.gesture.end();
      drag = undefined;
    },
    click(pointer): void {
      const { measured } = useWallChoices.getState();
      const place = placeOf(pointer);
      if (measured && place && measured.every((other) => planDistance(other, place) > 0)) {
        useWallChoices.setState({ measured: measured.length < 2 ? [...measured, place] : [place] });
      }
    },
    cancel(): void {
      void drag?.gesture.cancel();
      drag = undefined;
      useWallChoices.setState({ measured: undefined });
    },
    sketch(origin): Sketch {
      const { measured = [] } = useWallChoices.getState();
      const [from, to = aim] = measured;
      const marks = dotMarks(measured, origin, "accent");
      return from && to
        ? {
            marks: [...marks, ...pathMarks([[from, to]], origin, "accent")],
            labels: [{ at: from.clone().lerp(to, 0.5), text: metres(planDistance(from, to)) }],
          }
        : { marks, labels: [] };
    },
  };
}
