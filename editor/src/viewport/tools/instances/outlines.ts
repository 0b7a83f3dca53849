// The instance tool's marks.

import { type Box3, type Matrix4, type Object3D, Plane, Vector2, Vector3 } from "three";
import type { Rig } from "../../camera/Rig";
import { circle, dots, lines, onGround, themeColor } from "../../draw/marks";
import { pixelSize } from "../../gizmo/screen";
import type { Cells } from "../../world/Cells";
import { boundsOf, type Located, matrixOf } from "./located";

/** More than this many have dots, as their boxes would hide them. */
const MOST_BOXES = 300;
/** By the bits of the corners' numbers: the bottom, the top, and the uprights. */
const BOX_PATHS = [
  [0, 1, 3, 2, 0, 4, 5, 7, 6, 4],
  [1, 5],
  [2, 6],
  [3, 7],
];
const RING_PIXELS = 18;

function boxPaths({ min, max }: Box3, toWorld: Matrix4, origin: Vector3): number[][] {
  const corner = (bits: number): number[] =>
    new Vector3((bits & 1 ? max : min).x, (bits & 2 ? max : min).y, (bits & 4 ? max : min).z)
      .applyMatrix4(toWorld)
      .sub(origin)
      .toArray();
  return BOX_PATHS.map((path) => path.flatMap(corner));
}

function at(origin: Vector3, mark: Object3D): Object3D {
  mark.position.copy(origin);
  return mark;
}

export function outlines(cells: Cells, some: Located[], color: string, pixels: number): Object3D[] {
  const origin = some[0]?.position;
  if (!origin) {
    return [];
  }
  if (some.length > MOST_BOXES) {
    const middleOf = (one: Located): Vector3 =>
      boundsOf(cells, one.asset).getCenter(new Vector3()).applyMatrix4(matrixOf(one));
    return [
      at(
        origin,
        dots(
          some.flatMap((one) => middleOf(one).sub(origin).toArray()),
          themeColor(color),
          9,
        ),
      ),
    ];
  }
  const paths = some.flatMap((one) => boxPaths(boundsOf(cells, one.asset), matrixOf(one), origin));
  return [at(origin, lines(paths, themeColor(color), pixels))];
}

/** Where something is to go. */
export function target(rig: Rig, place: Vector3, color: string): Object3D[] {
  const ring = onGround(circle(RING_PIXELS * pixelSize(rig, place)), place, () => undefined);
  return [at(place, lines([ring], themeColor(color), 2)), at(place, dots([0, 0, 0], themeColor(color), 9))];
}

/** A rectangle on the screen. */
export function marquee(rig: Rig, from: Vector2, to: Vector2): Object3D[] {
  const plane = new Plane().setFromNormalAndCoplanarPoint(rig.forward(), rig.target);
  const path = [from, new Vector2(to.x, from.y), to, new Vector2(from.x, to.y), from].flatMap(
    (pixel) => rig.ray(pixel).intersectPlane(plane, new Vector3())?.sub(rig.target).toArray() ?? [],
  );
  return [at(rig.target, lines([path], themeColor("text"), 1))];
}
