// Where curves are shown, and what place a pointer stands for.

import { Vector3 } from "three";
import type { Vec3 } from "../../../api/declarations";
import type { DrawnCurve, Vertex } from "../../../api/tools/curves";
import type { Cells } from "../../world/Cells";
import type { Aim } from "../tool";
import { kindOf, useCurves } from "./state";

/** A mesh that is no higher, such as paving, counts as the ground. */
const LEAST_RISE = 0.25;
const STEP_METRES = 2;
const MOST_STEPS = 48;

export const toCentimetres = (metres: number): number => Math.round(metres * 100) / 100;

export function isGrounded(tags: string[]): boolean {
  return kindOf(useCurves.getState().listing, tags)?.grounded ?? false;
}

/** A place at height 0 is on the ground, and no other is under it. */
export function laid(cells: Cells, [x, y, z]: Vec3 | Vertex, grounded = false): Vector3 {
  const ground = cells.heightAt(x, y);
  return new Vector3(x, y, ground === undefined ? z : z === 0 || grounded ? ground : Math.max(z, ground));
}

/** On the ground or on a block, as it is written. */
export function placeUnder(aim: Aim, cells: Cells, grounded: boolean): Vec3 | undefined {
  const hit = aim.pick(grounded ? ["ground"] : ["ground", "mesh"]);
  if (!hit) {
    return undefined;
  }
  const { x, y, z } = hit.place;
  const isRaised = hit.kind === "mesh" && z - (cells.heightAt(x, y) ?? -Infinity) > LEAST_RISE;
  return [toCentimetres(x), toCentimetres(y), isRaised ? toCentimetres(z) : 0];
}

/** A place on a path, and the vertex that comes before it. */
export interface Step {
  place: Vector3;
  vertex: number;
}

/** In steps that are short enough to follow the ground. */
export function stepsAlong(cells: Cells, path: (Vec3 | Vertex)[], closed: boolean, grounded: boolean): Step[] {
  const corners = closed ? [...path, ...path.slice(0, 1)] : path;
  return corners.flatMap(([x, y, z], vertex) => {
    const [toX, toY, toZ] = corners[vertex + 1] ?? [x, y, z];
    const count = Math.min(Math.ceil(Math.hypot(toX - x, toY - y) / STEP_METRES) || 1, MOST_STEPS);
    return Array.from({ length: count }, (_, step): Step => {
      const share = step / count;
      const at: Vec3 = [x + (toX - x) * share, y + (toY - y) * share, z + (toZ - z) * share];
      return { place: laid(cells, at, grounded), vertex };
    });
  });
}

/** Level, and of length 1. */
export function leftAt({ paths: [path = []], closed }: DrawnCurve, vertex: number): Vector3 {
  const heading = (from: number): Vector3 => {
    const [a, b] = [from, from + 1].map((at) => path[closed ? (at + path.length) % path.length : at]);
    return a && b ? new Vector3(b[0] - a[0], b[1] - a[1], 0).normalize() : new Vector3();
  };
  const ahead = heading(vertex - 1).add(heading(vertex));
  return new Vector3(-ahead.y, ahead.x, 0).normalize();
}

/** `side` is 1 for the left edge, and -1 for the right. */
export function edgeAt(curve: DrawnCurve, vertex: number, side: number): Vec3 {
  const [x, y, z, left, right] = curve.paths[0]?.[vertex] ?? [0, 0, 0, 0, 0];
  const aside = leftAt(curve, vertex).multiplyScalar(side > 0 ? left : -right);
  return [x + aside.x, y + aside.y, z];
}

export function isWide({ paths: [path = []] }: DrawnCurve): boolean {
  return path.some(([, , , left, right]) => left + right > 0);
}

/** The mean of its control points, and their mean distance from that in plan. */
export function middleOf({ paths: [path = []], points }: DrawnCurve): { at: Vec3; radius: number } {
  const places = points.map(({ vertex }) => new Vector3().fromArray(path[vertex] ?? []));
  const { x, y, z } = places.reduce((sum, place) => sum.add(place), new Vector3()).divideScalar(places.length);
  const radius = places.reduce((sum, place) => sum + Math.hypot(place.x - x, place.y - y), 0) / places.length;
  return { at: [x, y, z], radius };
}

export function encloses({ paths, closed }: DrawnCurve, [x, y]: Vec3): boolean {
  const crossings = paths.flatMap((path) =>
    path.filter(([fromX, fromY], vertex) => {
      const [toX, toY] = path[(vertex + 1) % path.length] ?? [fromX, fromY];
      return fromY > y !== toY > y && x < fromX + ((y - fromY) / (toY - fromY)) * (toX - fromX);
    }),
  );
  return closed && crossings.length % 2 === 1;
}
