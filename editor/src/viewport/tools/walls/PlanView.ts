// Which storey of which building the plan shows, and where in it the pointer is.

import { Box3, MathUtils, Plane, Vector3 } from "three";
import type { Building } from "../../../api/tools/walls";
import { pixelSize } from "../../gizmo/screen";
import { type Section, useSection } from "../../section/section";
import { showStorey } from "../../section/storeys";
import type { Pointer, ToolContext } from "../tool";
import { buildingNamed, usePlan } from "./plan";
import { type Run, runsOf, type Spot, spotAimedAt, spotNear, UP } from "./wallPlaces";

const REACH_PIXELS = 9;
/** The pointer is at a building within this many metres of its bounds. */
const AROUND = 1.5;

function awayFrom(building: Building, place: Vector3): number {
  const corners = building.walls.flatMap(({ from, to }) => [new Vector3(...from, 0), new Vector3(...to, 0)]);
  return new Box3().setFromPoints(corners).distanceToPoint(place.clone().setZ(0));
}

export class PlanView {
  private current?: string;
  private cutFor?: string;
  private readonly before: Section | undefined = useSection.getState().section;

  constructor(readonly context: ToolContext) {}

  /** The one that the section shows. Of other buildings, it is the ground floor. */
  storeyOf(building: Building): number {
    const { section } = useSection.getState();
    const isCut = building.name === this.current && section?.axis === 2;
    return isCut
      ? MathUtils.clamp(Math.floor((section.at - building.level) / building.height), 0, building.storeys - 1)
      : 0;
  }

  runs(): Run[] {
    return usePlan.getState().buildings.flatMap((building) => runsOf(building, this.storeyOf(building)));
  }

  /** The metres that count as near on the screen. */
  reachAt(place: Vector3): number {
    return REACH_PIXELS * pixelSize(this.context.rig, place);
  }

  /** On a building's floor if it is at one, and otherwise on the ground. */
  placeOf(pointer: Pointer): Vector3 | undefined {
    for (const building of usePlan.getState().buildings) {
      const floor = new Plane(UP, -building.level - this.storeyOf(building) * building.height);
      const place = pointer.ray.intersectPlane(floor, new Vector3());
      if (place && awayFrom(building, place) < AROUND) {
        return place;
      }
    }
    return pointer.pick(["ground"])?.place;
  }

  /** In a wall's face, or near its line. */
  spotOf(pointer: Pointer, runs = this.runs()): Spot | undefined {
    const { section } = useSection.getState();
    const place = this.placeOf(pointer);
    const aimed = spotAimedAt(runs, pointer.ray, Infinity, section?.axis === 2 ? section.at : Infinity);
    return aimed ?? (place && spotNear(runs, place, this.reachAt(place)));
  }

  /** Buildings stand at different heights, so the section goes to the one that is being worked on. */
  follow(place?: Vector3): void {
    const from = place ?? this.context.rig.target;
    const [nearest] = [...usePlan.getState().buildings].sort((a, b) => awayFrom(a, from) - awayFrom(b, from));
    const held = buildingNamed(this.current);
    const building = held && nearest && (!place || awayFrom(nearest, place) > AROUND) ? held : nearest;
    const key = building && JSON.stringify([building.name, building.level, building.height, building.storeys]);
    if (key === this.cutFor) {
      return;
    }
    const storey = building ? this.storeyOf(building) : 0;
    [this.current, this.cutFor] = [building?.name, key];
    if (building) {
      const { storeys, level, height } = building;
      showStorey(
        Array.from({ length: storeys }, (_, number) => Number((level + number * height).toFixed(3))),
        storey,
      );
    } else {
      useSection.setState({ section: this.before });
    }
  }

  turnTo(building: string | undefined): void {
    this.current = building;
  }

  dispose(): void {
    useSection.setState({ section: this.before });
  }
}
