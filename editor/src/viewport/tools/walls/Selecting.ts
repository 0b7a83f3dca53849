// Choosing walls and openings, and dragging them and corners.

import { Plane, type Vector2, Vector3 } from "three";
import type { Command } from "../../../api/commands";
import type { Building } from "../../../api/tools/walls";
import { Gesture, send } from "../../../state/editing";
import type { Pointer } from "../tool";
import { type Selected, useWallChoices } from "./choices";
import { openingSketch } from "./cutting";
import { type Mode, metres, type Sketch } from "./mode";
import { band, dotMarks, pathMarks } from "./outlines";
import type { PlanView } from "./PlanView";
import { buildingNamed } from "./plan";
import { onGrid, snapped } from "./snapping";
import {
  directionOf,
  fitted,
  flat,
  openingAt,
  placeOf,
  planDistance,
  type Run,
  runsOf,
  type Spot,
  spotOfOpening,
  UP,
} from "./wallPlaces";

const DRAG_PIXELS = 4;
const SAME = 0.001;
const SHORTEST = 0.1;

/** What is under the pointer, as the plan was then. */
interface Grip {
  spot: Spot;
  corner?: Vector3;
  /** -1 for none. */
  opening: number;
}

interface Drag extends Grip {
  start: Vector2;
  from: Vector3;
  runs: Run[];
  gesture?: Gesture;
}

export function deleteSelected(): void {
  const { selected } = useWallChoices.getState();
  const wall = selected && buildingNamed(selected.building)?.walls[selected.index];
  useWallChoices.setState({ selected: undefined });
  if (selected?.part === "opening") {
    void send({ do: "delete_opening", building: selected.building, index: selected.index });
  } else if (selected && wall) {
    void send({ do: "delete_wall", building: selected.building, from: wall.from, to: wall.to });
  }
}

function selectionOf({ spot: { building, wall }, opening }: Grip): Selected {
  return opening < 0
    ? { building: building.name, part: "wall", index: building.walls.indexOf(wall) }
    : { building: building.name, part: "opening", index: opening };
}

function endsAt({ line }: Run, corner: Vector3): boolean {
  return planDistance(line.start, corner) < SAME || planDistance(line.end, corner) < SAME;
}

/** Nothing if it would leave a wall with no length. */
function cornerMoves(building: Building, moves: [Vector3, Vector3][]): Command | undefined {
  const moved = (end: [number, number]): Vector3 => {
    const corner = new Vector3(...end, 0);
    return moves.find(([from]) => planDistance(from, corner) < SAME)?.[1] ?? corner;
  };
  return building.walls.some(({ from, to }) => planDistance(moved(from), moved(to)) < SHORTEST)
    ? undefined
    : { do: "move_corners", building: building.name, moves: moves.map(([a, b]) => ({ from: flat(a), to: flat(b) })) };
}

export class Selecting implements Mode {
  private hovered?: Grip;
  private drag?: Drag;

  constructor(private readonly view: PlanView) {}

  down(pointer: Pointer): boolean {
    const grip = this.gripOf(pointer);
    const from = grip && this.onFloorOf(grip.spot, pointer);
    if (grip && from) {
      useWallChoices.setState({ selected: selectionOf(grip) });
      this.drag = { ...grip, start: pointer.pixel, from, runs: this.view.runs() };
    }
    return this.drag !== undefined;
  }

  move(pointer: Pointer): void {
    const { drag } = this;
    this.hovered = drag ? undefined : this.gripOf(pointer);
    const command =
      drag && (drag.gesture || drag.start.distanceTo(pointer.pixel) > DRAG_PIXELS) && this.commandFor(drag, pointer);
    if (drag && command) {
      drag.gesture ??= new Gesture();
      drag.gesture.update({ ...command, anew: true });
    }
  }

  up(): void {
    void this.drag?.gesture?.end();
    this.drag = undefined;
  }

  click(): void {
    useWallChoices.setState({ selected: undefined });
  }

  leave(): void {
    this.hovered = undefined;
  }

  key(name: string): boolean {
    const deletes = (name === "Delete" || name === "Backspace") && !this.drag;
    if (deletes) {
      this.hovered = undefined;
      deleteSelected();
    }
    return deletes;
  }

  cancel(): void {
    void this.drag?.gesture?.cancel();
    this.drag = undefined;
    this.click();
  }

  sketch(origin: Vector3): Sketch {
    const { selected } = useWallChoices.getState();
    const { hovered } = this;
    const chosen = this.sketchOf(selected, origin);
    const near = hovered?.corner
      ? dotMarks([hovered.corner], origin, "accent", 14)
      : this.sketchOf(hovered && selectionOf(hovered), origin).marks;
    return { marks: [...chosen.marks, ...near], labels: chosen.labels };
  }

  private sketchOf(selected: Selected | undefined, origin: Vector3): Sketch {
    const building = buildingNamed(selected?.building);
    const opening = selected?.part === "opening" ? building?.openings[selected.index] : undefined;
    const spot = building && opening && spotOfOpening(building, opening);
    if (spot) {
      return openingSketch(spot, opening, origin);
    }
    const runs = building && selected?.part === "wall" ? runsOf(building, this.view.storeyOf(building)) : [];
    const run = runs.find(({ wall }) => wall === building?.walls[selected?.index ?? -1]);
    const joined = run ? runs.filter((one) => endsAt(one, run.line.start) || endsAt(one, run.line.end)) : [];
    return {
      marks: pathMarks(run ? [band(run.line.start, run.line.end, run.wall.thickness)] : [], origin, "accent"),
      labels: joined.map(({ line }) => ({ at: line.getCenter(new Vector3()), text: metres(line.distance()) })),
    };
  }

  private gripOf(pointer: Pointer): Grip | undefined {
    const spot = this.view.spotOf(pointer);
    if (!spot) {
      return undefined;
    }
    const place = placeOf(spot);
    const opening = openingAt(spot);
    const reach = this.view.reachAt(place) + spot.wall.thickness / 2;
    const corner = [spot.line.start, spot.line.end].find((end) => opening < 0 && planDistance(end, place) < reach);
    return { spot, corner, opening };
  }

  private onFloorOf(spot: Spot, pointer: Pointer): Vector3 | null {
    return pointer.ray.intersectPlane(new Plane(UP, -spot.line.start.z), new Vector3());
  }

  private commandFor({ spot, corner, opening, from, runs }: Drag, pointer: Pointer): Command | undefined {
    const { building, line } = spot;
    const shape = building.openings[opening];
    if (shape) {
      const aimed = this.view.spotOf(pointer, runsOf(building, spot.storey));
      const to = aimed && fitted(aimed, shape, opening);
      return to && !to.fault
        ? { do: "set_opening", building: building.name, index: opening, at: flat(placeOf(to)) }
        : undefined;
    }
    const shift = this.onFloorOf(spot, pointer)?.sub(from);
    const isFree = pointer.event.ctrlKey || pointer.event.metaKey;
    const grid = isFree ? 0 : useWallChoices.getState().grid;
    if (shift && corner) {
      const place = shift.add(corner);
      const others = isFree ? [] : runs.filter((run) => !endsAt(run, corner));
      const to = snapped(place, { runs: others, chain: [], grid, reach: this.view.reachAt(place) });
      return cornerMoves(building, [[corner, to.place]]);
    }
    const aside = directionOf(spot).cross(UP);
    const step = aside.multiplyScalar(onGrid(new Vector3(shift?.dot(aside)), grid).x);
    return (
      shift &&
      cornerMoves(
        building,
        [line.start, line.end].map((end) => [end, end.clone().add(step)]),
      )
    );
  }
}
