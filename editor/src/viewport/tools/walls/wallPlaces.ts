// Places in and near the plan's walls.

import { Line3, MathUtils, Plane, type Ray, Vector3 } from "three";
import type { Vec2 } from "../../../api/declarations";
import type { Building, OpeningShape, PlanOpening, PlanWall } from "../../../api/tools/walls";
import { usePlan } from "./plan";

export const UP = new Vector3(0, 0, 1);
/** An opening is in a wall that is this near. */
const OPENING_REACH = 1;
const OPENING_STEP = 0.05;

/** A wall on one storey, along its foot. */
export interface Run {
  building: Building;
  wall: PlanWall;
  storey: number;
  line: Line3;
}

export interface Spot extends Run {
  along: number;
}

export function flat({ x, y }: Vector3): Vec2 {
  return [x, y];
}

export function planDistance(a: Vector3, b: Vector3): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function runsOf(building: Building, storey: number): Run[] {
  const z = building.level + storey * building.height;
  return building.walls
    .filter(({ storeys }) => storeys[0] <= storey && storey <= storeys[1])
    .map((wall) => ({
      building,
      wall,
      storey,
      line: new Line3(new Vector3(...wall.from, z), new Vector3(...wall.to, z)),
    }));
}

export function placeOf({ line, along }: Spot): Vector3 {
  return line.at(along / line.distance(), new Vector3());
}

export function directionOf({ line }: Run): Vector3 {
  return line.delta(new Vector3()).normalize();
}

/** The nearest place in plan, if one is within `reach` of a wall's face. */
export function spotNear(runs: Run[], place: Vector3, reach: number): Spot | undefined {
  const spots = runs.map((run) => ({
    ...run,
    along: run.line.closestPointToPointParameter(place, true) * run.line.distance(),
  }));
  const away = (spot: Spot): number => planDistance(placeOf(spot), place);
  return spots.filter((spot) => away(spot) <= reach + spot.wall.thickness / 2).sort((a, b) => away(a) - away(b))[0];
}

/** The first of those walls that the ray meets, below `top`. */
export function spotAimedAt(runs: Run[], ray: Ray, reach: number, top = Infinity): Spot | undefined {
  let nearest: { spot: Spot; distance: number } | undefined;
  for (const run of runs) {
    const direction = directionOf(run);
    const plane = new Plane().setFromNormalAndCoplanarPoint(direction.clone().cross(UP), run.line.start);
    const distance = ray.distanceToPlane(plane) ?? Infinity;
    if (distance < (nearest?.distance ?? reach)) {
      const met = ray.at(distance, new Vector3());
      const along = met.clone().sub(run.line.start).dot(direction);
      const isUpIt = met.z >= run.line.start.z && met.z <= Math.min(top, run.line.start.z + run.building.height);
      nearest = isUpIt && along >= 0 && along <= run.line.distance() ? { spot: { ...run, along }, distance } : nearest;
    }
  }
  return nearest?.spot;
}

export function everyRun(): Run[] {
  return usePlan.getState().buildings.flatMap((building) => {
    const count = Math.max(0, ...building.walls.map(({ storeys }) => storeys[1] + 1));
    return Array.from({ length: count }, (_, storey) => runsOf(building, storey)).flat();
  });
}

export function spotOfOpening(building: Building, opening: PlanOpening): Spot | undefined {
  return spotNear(runsOf(building, opening.storey), new Vector3(...opening.at, 0), OPENING_REACH);
}

/** The index of the opening that comes within `room` of that place along its wall, or -1. */
export function openingAt(spot: Spot, room = 0, except = -1): number {
  return spot.building.openings.findIndex((opening, index) => {
    const other = index !== except && opening.storey === spot.storey && spotOfOpening(spot.building, opening);
    return other && other.wall === spot.wall && Math.abs(other.along - spot.along) < opening.width / 2 + room;
  });
}

/** Slid clear of its wall's ends. `fault` says why it cannot be there. */
export function fitted(spot: Spot, shape: OpeningShape, except?: number): Spot & { fault?: string } {
  const length = spot.line.distance();
  const clear = shape.width / 2 + spot.wall.thickness / 2;
  if (length < 2 * clear) {
    return { ...spot, along: length / 2, fault: `This wall is too short for the ${shape.kind}.` };
  }
  const slid = {
    ...spot,
    along: MathUtils.clamp(Math.round(spot.along / OPENING_STEP) * OPENING_STEP, clear, length - clear),
  };
  if (shape.sill >= spot.building.height) {
    return { ...slid, fault: `This wall is lower than the sill of the ${shape.kind}.` };
  }
  return openingAt(slid, shape.width / 2, except) < 0 ? slid : { ...slid, fault: "Another opening is in the way." };
}
