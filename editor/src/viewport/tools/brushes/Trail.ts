import { Box3, Plane, type Ray, Vector3 } from "three";
import type { Vec2 } from "../../../api/declarations";
import { useServer } from "../../../state/server";
import type { HeightGrid } from "../../world/HeightGrid";

/** As a share of the radius. */
const SPACING = 0.2;
/** A longer leap, as towards the horizon, is not filled in. */
const MOST_STEPS = 5000;

/** Where the pointer leads a stroke. It is followed over the ground as that was, or it would climb what it raises. */
export class Trail {
  /** Of all its dabs. */
  readonly places: Vec2[];
  readonly place: Vector3;
  private readonly extent: Box3;
  /** Since the last dab, as a share of the way to the next. */
  private travelled = 0;

  constructor(
    start: Vector3,
    private readonly ground: HeightGrid[],
  ) {
    const [west, south, east, north] = useServer.getState().state?.outline?.bounds ?? [
      -Infinity,
      -Infinity,
      Infinity,
      Infinity,
    ];
    this.extent = new Box3(new Vector3(west, south, 0), new Vector3(east, north, 0));
    this.place = start.clone();
    this.places = [[start.x, start.y]];
  }

  /** The dabs on the way there, evenly spaced however the way is cut up. Those that miss the world are left out. */
  leadTo(ray: Ray, radius: number): Vec2[] {
    const from = this.place.clone().setZ(0);
    this.place.copy(this.placeUnder(ray) ?? this.place);
    const to = this.place.clone().setZ(0);
    const steps = from.distanceTo(to) / (SPACING * radius);
    const dabs: Vec2[] = [];
    for (let step = 1 - this.travelled; step <= steps && steps <= MOST_STEPS; ++step) {
      const dab = from.clone().lerp(to, step / steps);
      if (this.extent.distanceToPoint(dab) < radius) {
        dabs.push([dab.x, dab.y]);
      }
    }
    this.travelled = (this.travelled + steps) % 1;
    this.places.push(...dabs);
    return dabs;
  }

  /** Beyond the terrain's edge it goes on level. */
  private placeUnder(ray: Ray): Vector3 | null {
    const [nearest] = this.ground
      .flatMap((grid) => grid.hit(ray) ?? [])
      .sort((a, b) => a.distanceTo(ray.origin) - b.distanceTo(ray.origin));
    return nearest ?? ray.intersectPlane(new Plane(new Vector3(0, 0, 1), -this.place.z), new Vector3());
  }
}
