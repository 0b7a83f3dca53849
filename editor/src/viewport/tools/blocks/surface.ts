// Where a new block is drawn, and how it is then placed.

import { Box3, Euler, MathUtils, Matrix4, Vector3 } from "three";
import type { Vec3 } from "../../../api/declarations";
import type { BlockShape } from "../../../api/tools/blocks";
import { type Block, cuts, lineOf } from "../../../state/blocks";
import type { Pointer } from "../tool";
import { onGrid } from "./options";
import { blocksUnder } from "./picking";
import { boxAround, cornersOf, type Frame, frameOf, vector } from "./solids";

const UP = new Vector3(0, 0, 1);
const NEARLY = 1e-4;

export interface Surface {
  /** A place on it that the grid passes through. */
  origin: Vector3;
  /** Two ways along it, and the one out of it. */
  right: Vector3;
  up: Vector3;
  out: Vector3;
  isGround: boolean;
  /** The one that it is a face of. */
  block?: Block;
}

/** With the place on its grid that is nearest to the pointer. A block's grid starts at its own corner. */
export function surfaceAt(pointer: Pointer): { surface: Surface; place: Vector3 } | undefined {
  const hit = pointer.pick();
  if (!hit) {
    return undefined;
  }
  const met = hit.kind === "mesh" ? blocksUnder(pointer) : [];
  const on = met.find(({ place }) => place.distanceTo(hit.place) < 0.02);
  const block = (on ?? met[0])?.block;
  // A block's own faces are in doubles, so what is drawn on them is flush with them.
  const exact = on?.block.faces[on.face ?? -1]?.normal;
  const out = exact ? vector(exact) : hit.kind === "mesh" ? hit.normal.clone() : UP.clone();
  out.multiplyScalar(exact && out.dot(pointer.ray.direction) > 0 ? -1 : 1);
  const level = block?.axes.map(vector).find(({ z }) => Math.abs(z) < NEARLY) ?? new Vector3(1, 0, 0);
  const right =
    Math.abs(out.z) > 1 - NEARLY ? level.projectOnPlane(out).normalize() : UP.clone().cross(out).normalize();
  const place = exact && on ? on.place : hit.place;
  const corner = block ? frameOf(block).corner : new Vector3();
  const origin = corner.addScaledVector(out, place.clone().sub(corner).dot(out));
  const surface = { origin, right, up: out.clone().cross(right), out, isGround: hit.kind !== "mesh", block };
  return { surface, place: snapped(surface, place) };
}

export function snapped({ origin, right, up }: Surface, place: Vector3): Vector3 {
  const from = place.clone().sub(origin);
  return origin
    .clone()
    .addScaledVector(right, onGrid(from.dot(right)))
    .addScaledVector(up, onGrid(from.dot(up)));
}

/** Round shapes stand out of a wall, and the others stay upright. Stairs rise the way that they were dragged. */
function axesFor(shape: BlockShape, { right, out }: Surface, { edges: [across, along] }: Frame): [Vector3, Vector3] {
  const climbs = shape === "stairs" || shape === "ramp";
  if (!(climbs || shape === "box" || shape === "arch")) {
    return [right, out];
  }
  if (Math.abs(out.z) < NEARLY) {
    return [climbs ? out.clone().negate() : right, UP];
  }
  const longer = across && along && shape !== "box" ? (along.length() > across.length() ? along : across) : right;
  return [longer.clone().normalize(), out.z < NEARLY - 1 ? UP : out];
}

/** Of the shape that fills the frame. */
export function placing(shape: BlockShape, surface: Surface, frame: Frame): { at: Vec3; angles: Vec3; size: Vec3 } {
  const [x, z] = axesFor(shape, surface, frame);
  const y = z.clone().cross(x);
  const diagonal = frame.edges.reduce((sum, edge) => sum.add(edge), new Vector3());
  const size = new Vector3().fromArray([x, y, z].map((axis) => Math.abs(diagonal.dot(axis))));
  const at = frame.corner
    .clone()
    .addScaledVector(diagonal, 0.5)
    .addScaledVector(z, -size.z / 2);
  const turns = new Euler().setFromRotationMatrix(new Matrix4().makeBasis(x, y, z), "ZYX");
  const angles = new Vector3().setFromEuler(turns).multiplyScalar(MathUtils.RAD2DEG);
  return { at: at.toArray(), angles: angles.toArray(), size: size.toArray() };
}

/**
 * Files do not touch each other, so it joins the file of what it touches. A cutter that is drawn on a block becomes a
 * child of that, and so moves with it.
 */
export function homeOf(
  surface: Surface,
  frame: Frame,
  subtracts: boolean,
  others: Block[],
): { file?: string; parent?: string } {
  const box = new Box3().setFromPoints(cornersOf(frame));
  const host = surface.block ?? others.find((block) => !cuts(block) && boxAround([block]).intersectsBox(box));
  const parent = subtracts && surface.block ? lineOf(surface.block).find((block) => !cuts(block)) : undefined;
  return { file: host?.file.path, parent: parent?.name };
}
