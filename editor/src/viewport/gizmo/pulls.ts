// What a drag of each handle comes to.

import { MathUtils, Plane, Quaternion, type Ray, Vector3 } from "three";
import type { Rig } from "../camera/Rig";
import type { Pointer } from "../tools/tool";
import { type Handle, type HandleName, REACH } from "./handles";
import { pixelSize } from "./screen";

/** Steps of the change, not of the result. With none, or 0, it is free. */
export interface Snapping {
  metres?: number;
  degrees?: number;
  factor?: number;
}

/** All that a drag has done since it began. */
export interface Change {
  handle: HandleName;
  /** Where the gizmo stood. Turns and scales are about it. */
  pivot: Vector3;
  /** In the world's axes. */
  move: Vector3;
  /** `degrees` about `axis`, counter-clockwise. */
  turn: Quaternion;
  axis: Vector3;
  degrees: number;
  /** Factors above 0, along the gizmo's axes. */
  scale: Vector3;
}

export interface Grip {
  handle: Handle;
  pivot: Vector3;
  frame: Quaternion;
  /** The handle's, in the world. */
  axis: Vector3;
  start: Pointer;
  rig: Rig;
  /** Where a pointer meets the ground. */
  ground(pointer: Pointer): Vector3 | undefined;
}

/** Gives nothing while the pointer is where the handle cannot follow. */
export type Pull = (pointer: Pointer, snapping: Snapping) => Partial<Change> | undefined;

/** A plane that is seen at less than this slope is no good to drag in. */
export const GRAZING = 0.12;
const LEAST_FACTOR = 0.01;
const DEGREES_PER_PIXEL = 0.8;

function stepped(value: number, step: number | undefined): number {
  return step ? Math.round(value / step) * step : value;
}

function factorOf(value: number, step: number | undefined): number {
  return Math.max(1 + stepped(value - 1, step), step || LEAST_FACTOR);
}

/** From the pivot. */
function metIn(ray: Ray, normal: Vector3, pivot: Vector3): Vector3 | undefined {
  return ray.intersectPlane(new Plane().setFromNormalAndCoplanarPoint(normal, pivot), new Vector3())?.sub(pivot);
}

/** How far the pointer has gone along the axis, in the plane through it that best faces the eye. */
function travel({ axis, pivot, start }: Grip, { ray }: Pointer): number | undefined {
  const normal = start.ray.direction.clone().projectOnPlane(axis).normalize();
  const [from, to] = [metIn(start.ray, normal, pivot), metIn(ray, normal, pivot)];
  return from && to?.sub(from).dot(axis);
}

function sliding(grip: Grip): Pull {
  return (pointer, { metres }) => {
    const distance = travel(grip, pointer);
    return distance === undefined ? undefined : { move: grip.axis.clone().multiplyScalar(stepped(distance, metres)) };
  };
}

function skating({ axis, pivot, frame, start }: Grip): Pull {
  const from = metIn(start.ray, axis, pivot);
  return ({ ray }, { metres }) => {
    const own = from && metIn(ray, axis, pivot)?.sub(from).applyQuaternion(frame.clone().invert());
    return own && { move: own.fromArray([...own].map((part) => stepped(part, metres))).applyQuaternion(frame) };
  };
}

/** The pivot keeps its height above the ground. */
function roaming(grip: Grip): Pull {
  const from = grip.ground(grip.start);
  if (!from) {
    return skating({ ...grip, axis: new Vector3(0, 0, 1), frame: new Quaternion() });
  }
  return (pointer, { metres }) => {
    const move = grip.ground(pointer)?.clone().sub(from);
    return move && { move: move.set(stepped(move.x, metres), stepped(move.y, metres), move.z) };
  };
}

/** A ring that is seen from its edge is rolled, as a wheel would be. */
function turning({ axis, pivot, start, rig }: Grip): Pull {
  const isEdgeOn = Math.abs(start.ray.direction.dot(axis)) < GRAZING;
  const rim = start.ray.direction.clone().cross(axis).normalize();
  let last = metIn(start.ray, axis, pivot);
  let total = 0;
  return ({ ray, pixel }, snapping) => {
    const spoke = metIn(ray, axis, pivot);
    if (isEdgeOn) {
      const { x, y } = pixel.clone().sub(start.pixel);
      total = DEGREES_PER_PIXEL * (x * rim.dot(rig.right()) - y * rim.dot(rig.up()));
    } else if (spoke && last) {
      total += MathUtils.radToDeg(Math.atan2(last.clone().cross(spoke).dot(axis), last.dot(spoke)));
      last = spoke;
    }
    const degrees = stepped(total, snapping.degrees);
    return { degrees, turn: new Quaternion().setFromAxisAngle(axis, MathUtils.degToRad(degrees)) };
  };
}

function stretching(grip: Grip): Pull {
  const length = REACH * pixelSize(grip.rig, grip.pivot);
  return (pointer, { factor }) => {
    const distance = travel(grip, pointer);
    const gain = factorOf(1 + (distance ?? 0) / length, factor) - 1;
    return distance === undefined ? undefined : { scale: new Vector3(1, 1, 1).addScaledVector(grip.handle.axis, gain) };
  };
}

/** To the right or up is larger. */
function swelling({ start }: Grip): Pull {
  return ({ pixel }, { factor }) => {
    const { x, y } = pixel.clone().sub(start.pixel);
    return { scale: new Vector3().setScalar(factorOf(2 ** ((x - y) / REACH), factor)) };
  };
}

export function pullOf(grip: Grip): Pull {
  const { form, mode } = grip.handle;
  const middle = mode === "move" ? roaming : swelling;
  return { arrow: sliding, plane: skating, ring: turning, lever: stretching, middle }[form](grip);
}
