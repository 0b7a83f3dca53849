// Storeys are found in the meshes that are drawn, so they are the same for walls, blocks and whatever else makes floors.

import { Box3, Triangle, Vector3 } from "three";
import type { Shape } from "../../api/messages";
import { toast } from "../../state/toasts";
import type { Cells } from "../world/Cells";
import { useSection } from "./section";

/** Treads and the tops of walls hold no circle of this radius. */
const FLOOR_RADIUS = 0.4;
const LEAST_STOREY = 1.5;
/** It passes through both doors and windows. */
const CUT_HEIGHT = 1.8;
/** Meshes this near to the nearest one, in plan, are of the same building. */
const SAME_BUILDING = 2;

interface Body {
  box: Box3;
  /** Square metres, by height in millimetres. */
  floors: Map<number, number>;
}

function bodyOf(shapes: Shape[], origin: Vector3): Body {
  const body: Body = { box: new Box3(), floors: new Map() };
  const [triangle, normal] = [new Triangle(), new Vector3()];
  const { a, b, c } = triangle;
  for (const { positions, indices, material } of shapes.filter((shape) => shape.material.surface !== "water")) {
    body.box.union(new Box3().setFromArray(positions).translate(origin));
    for (let at = 0; at < indices.length && material.alpha === "opaque"; at += 3) {
      for (const [index, corner] of [a, b, c].entries()) {
        corner.fromArray(positions, 3 * (indices[at + index] ?? 0));
      }
      const area = triangle.getNormal(normal).z > 0.99999 ? triangle.getArea() : 0;
      if (2 * area > FLOOR_RADIUS * (a.distanceTo(b) + b.distanceTo(c) + c.distanceTo(a))) {
        const height = Math.round(1000 * a.z);
        body.floors.set(height, area + (body.floors.get(height) ?? 0));
      }
    }
  }
  return body;
}

function buildingNear(cells: Cells, place: Vector3): Body[] {
  const bodies = [...cells.held.values()]
    .flatMap(({ origin, meshes }) => meshes.map(({ shapes }) => bodyOf(shapes, origin)))
    .filter(({ box }) => !box.isEmpty());
  const away = ({ box }: Body): number => box.distanceToPoint(place.clone().setZ(box.min.z));
  const [nearest] = bodies.filter(({ box }) => box.max.z - box.min.z > LEAST_STOREY).sort((x, y) => away(x) - away(y));
  const around = (nearest ?? bodies[0])?.box.clone().expandByVector(new Vector3(SAME_BUILDING, SAME_BUILDING, 1e9));
  return bodies.filter(({ box }) => around?.intersectsBox(box));
}

/** The heights of the floors of the building that is nearest to that place, from the lowest up. */
export function storeyLevels(cells: Cells, place: Vector3): number[] {
  const bodies = buildingNear(cells, place);
  const areas = new Map<number, number>();
  for (const [height, area] of bodies.flatMap(({ floors }) => [...floors])) {
    areas.set(height, area + (areas.get(height) ?? 0));
  }
  const levels: number[] = [];
  for (const [height] of [...areas].sort((x, y) => y[1] - x[1])) {
    if (levels.every((level) => Math.abs(level - height / 1000) >= LEAST_STOREY)) {
      levels.push(height / 1000);
    }
  }
  // Walls may stand on the bare ground, or a hollow block on its own foot.
  const { min } = bodies.reduce((all, { box }) => all.union(box), new Box3());
  const foot = Math.max(min.z, cells.heightAt(place.x, place.y) ?? min.z);
  if (bodies.length > 0 && levels.every((level) => level - foot >= LEAST_STOREY)) {
    levels.push(Math.round(1000 * foot) / 1000);
  }
  return levels.sort((x, y) => x - y);
}

/** Cuts away all that is above the storey of that number. */
export function showStorey(levels: number[], number: number): void {
  const level = levels[number];
  if (level !== undefined) {
    const at = level + Math.min(CUT_HEIGHT, 0.75 * ((levels[number + 1] ?? Infinity) - level));
    const storey = { level, number, count: levels.length };
    useSection.setState({ section: { axis: 2, at: Math.round(1000 * at) / 1000, side: 1, storey } });
  }
}

/** From the whole building, down shows its top storey and up its lowest. */
export function stepStorey(cells: Cells, place: Vector3, step: 1 | -1): void {
  const levels = storeyLevels(cells, place);
  const from = useSection.getState().section?.storey?.level;
  if (levels.length === 0) {
    toast("There is no building here, so there are no storeys to show.");
  } else if (from === undefined) {
    showStorey(levels, step > 0 ? 0 : levels.length - 1);
  } else {
    const below = levels.filter((level) => level < from + (step * LEAST_STOREY) / 2).length;
    showStorey(levels, step > 0 ? below : below - 1);
  }
}
