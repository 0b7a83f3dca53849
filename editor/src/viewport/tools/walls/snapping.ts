// Where a corner goes: to a corner that is there, onto a wall, at a round angle, or on the grid, in that order.

import { Plane, Ray, Vector3 } from "three";
import { directionOf, placeOf, planDistance, type Run, spotNear, UP } from "./wallPlaces";

const ANGLE_STEP = Math.PI / 4;
const SAME = 1e-6;

export interface Snapped {
  place: Vector3;
  to: "corner" | "wall" | "angle" | "grid";
}

export interface Snaps {
  runs: Run[];
  /** The corners so far of the walls that are being drawn. */
  chain: Vector3[];
  grid: number;
  reach: number;
}

function stepped(value: number, step: number): number {
  return step > 0 ? Math.round(value / step) * step : value;
}

export function onGrid(place: Vector3, grid: number): Vector3 {
  return new Vector3(stepped(place.x, grid), stepped(place.y, grid), place.z);
}

/** From the last corner, at a round angle to north or to the last wall, if one passes near. */
function guideTo(place: Vector3, { chain, reach }: Snaps): Ray | undefined {
  const [last, before] = [chain.at(-1), chain.at(-2)];
  if (!last) {
    return undefined;
  }
  const bases = before ? [Math.atan2(last.y - before.y, last.x - before.x), 0] : [0];
  const heading = Math.atan2(place.y - last.y, place.x - last.x);
  return bases
    .map((base) => base + stepped(heading - base, ANGLE_STEP))
    .map((angle) => new Ray(last.clone().setZ(place.z), new Vector3(Math.cos(angle), Math.sin(angle), 0)))
    .find((ray) => ray.distanceToPoint(place) < reach);
}

/** The grid's own point if that is on the line, and otherwise a whole number of steps along it. */
function stepAlong(ray: Ray, place: Vector3, grid: number): Vector3 {
  const foot = ray.closestPointToPoint(place, new Vector3());
  const point = onGrid(foot, grid);
  return ray.distanceToPoint(point) < SAME ? point : ray.at(stepped(foot.distanceTo(ray.origin), grid), point);
}

export function snapped(place: Vector3, snaps: Snaps): Snapped {
  const { runs, chain, grid, reach } = snaps;
  const [corner] = [...chain, ...runs.flatMap(({ line }) => [line.start, line.end])]
    .filter((one) => planDistance(one, place) < reach)
    .sort((a, b) => planDistance(a, place) - planDistance(b, place));
  if (corner) {
    return { place: corner.clone(), to: "corner" };
  }
  const guide = guideTo(place, snaps);
  const spot = spotNear(runs, place, reach);
  if (spot) {
    const wall = new Ray(spot.line.start, directionOf(spot));
    const face = new Plane().setFromNormalAndCoplanarPoint(wall.direction.clone().cross(UP), wall.origin);
    const crossing = guide?.intersectPlane(face, new Vector3());
    const isNear = crossing && planDistance(crossing, place) < 2 * reach + spot.wall.thickness;
    const met = isNear ? crossing : stepAlong(wall, placeOf(spot), grid);
    return { place: spot.line.closestPointToPoint(met, true, new Vector3()), to: "wall" };
  }
  return guide ? { place: stepAlong(guide, place, grid), to: "angle" } : { place: onGrid(place, grid), to: "grid" };
}
