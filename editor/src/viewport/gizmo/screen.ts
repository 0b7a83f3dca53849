// Where things are on the screen, in pixels from the top left of the viewport.

import { MathUtils, Vector2, type Vector3 } from "three";
import type { Rig } from "../camera/Rig";

/** At that place. */
export function pixelSize(rig: Rig, place: Vector3): number {
  return rig.metresPerPixel(place.clone().sub(rig.eye()).dot(rig.forward()));
}

/** For the camera as it is now. What is behind the eye has no pixel. */
export function projector(rig: Rig): (place: Vector3) => Vector2 | undefined {
  const [eye, forward, right, up] = [rig.eye(), rig.forward(), rig.right(), rig.up()];
  return (place) => {
    const from = place.clone().sub(eye);
    const size = rig.metresPerPixel(from.dot(forward));
    return size > 0
      ? new Vector2(rig.size.x / 2 + from.dot(right) / size, rig.size.y / 2 - from.dot(up) / size)
      : undefined;
  };
}

export function distanceToPath(pixel: Vector2, path: Vector2[]): number {
  const distances = path.map((from, index) => {
    const along = (path[index + 1] ?? from).clone().sub(from);
    const share = MathUtils.clamp(pixel.clone().sub(from).dot(along) / (along.lengthSq() || 1), 0, 1);
    return pixel.distanceTo(along.multiplyScalar(share).add(from));
  });
  return Math.min(...distances);
}

/** The outline is convex, and ends where it starts. */
export function isInside(pixel: Vector2, outline: Vector2[]): boolean {
  const sides = outline.slice(1).map((to, index) => {
    const from = outline[index] ?? to;
    return Math.sign(to.clone().sub(from).cross(pixel.clone().sub(from)));
  });
  return sides.every((side) => side !== 0 && side === sides[0]);
}
