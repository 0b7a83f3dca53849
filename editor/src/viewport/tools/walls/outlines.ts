// The lines that stand for walls and openings.

import { type Object3D, Vector3 } from "three";
import type { OpeningShape } from "../../../api/tools/walls";
import { dots, lines, themeColor } from "../../draw/marks";
import { directionOf, placeOf, type Run, type Spot, spotOfOpening, UP } from "./wallPlaces";

type Path = Vector3[];

function numbersOf(places: Vector3[], origin: Vector3): number[] {
  return places.flatMap((place) => place.clone().sub(origin).toArray());
}

/** `color` is one of the theme's. */
export function pathMarks(paths: Path[], origin: Vector3, color: string, pixels = 2): Object3D[] {
  const numbers = paths.filter((path) => path.length > 1).map((path) => numbersOf(path, origin));
  return numbers.length > 0 ? [lines(numbers, themeColor(color), pixels)] : [];
}

export function dotMarks(places: Vector3[], origin: Vector3, color: string, pixels = 9): Object3D[] {
  return places.length > 0 ? [dots(numbersOf(places, origin), themeColor(color), pixels)] : [];
}

export function band(from: Vector3, to: Vector3, thickness: number): Path {
  const aside = to
    .clone()
    .sub(from)
    .cross(UP)
    .setLength(thickness / 2);
  const first = from.clone().add(aside);
  return [first, to.clone().add(aside), to.clone().sub(aside), from.clone().sub(aside), first];
}

/** Its sill and its upright outline, which from above is a line through the sill. */
export function openingPaths(spot: Spot, { width, height, sill }: OpeningShape): Path[] {
  const half = directionOf(spot).multiplyScalar(width / 2);
  const middle = placeOf(spot).addScaledVector(UP, sill);
  const [left, right] = [middle.clone().sub(half), middle.clone().add(half)];
  const top = new Vector3(0, 0, height);
  return [band(left, right, spot.wall.thickness), [left, left.clone().add(top), right.clone().add(top), right]];
}

export function planMarks(runs: Run[], origin: Vector3): Object3D[] {
  const storeys = new Map(runs.map(({ building, storey }) => [building, storey]));
  const openings = (isWindow: boolean): Path[] =>
    [...storeys].flatMap(([building, storey]) =>
      building.openings.flatMap((opening) => {
        const spot = opening.storey === storey && spotOfOpening(building, opening);
        return spot && isWindow === (opening.kind === "window") ? openingPaths(spot, opening).slice(0, 1) : [];
      }),
    );
  const ends = runs.map(({ line }) => [line.start, line.end]);
  return [
    ...pathMarks(ends, origin, "text", 1),
    ...pathMarks(openings(false), origin, "good"),
    ...pathMarks(openings(true), origin, "points"),
    ...dotMarks(ends.flat(), origin, "text", 7),
  ];
}
