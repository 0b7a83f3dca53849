// What a drag does to the camera.

import { Plane, type Vector2, Vector3 } from "three";
import type { Rig } from "./Rig";

export type Drag = (from: Vector2, to: Vector2) => void;

const DEGREES_PER_PIXEL = { target: 0.3, eye: 0.15 };
/** Below this slope, a pixel would stand for too much ground. */
const GRAZING = 0.12;

export function turning(rig: Rig, about: "target" | "eye"): Drag {
  const pace = DEGREES_PER_PIXEL[about];
  return (from, to) => rig.turn(pace * (to.x - from.x), pace * (to.y - from.y), about);
}

/** Keeps the place that was grabbed under the pointer. */
export function panning(rig: Rig, start: Vector2, grabbed: Vector3): Drag {
  const level = rig.ray(start).direction.z < -GRAZING;
  const plane = new Plane().setFromNormalAndCoplanarPoint(level ? new Vector3(0, 0, 1) : rig.forward(), grabbed);
  return (_from, to) => {
    const ray = rig.ray(to);
    const place = ray.intersectPlane(plane, new Vector3());
    if (place && (!level || ray.direction.z < -GRAZING / 2)) {
      rig.target.add(grabbed).sub(place);
    }
  };
}
