// The walker: a cylinder that is pushed out of walls, held a step's height over the ground under its middle.

import { MathUtils, Vector2, Vector3 } from "three";
import type { Obstacles, Surface } from "./Obstacles";

export const STEP_SECONDS = 1 / 120;
const RADIUS = 0.3;
const GRAVITY = 14;
const JUMP_SPEED = 5;
const FASTEST_FALL = 40;
const SLIDING_SPEED = 4;
const SKIN = 0.002;
const MOST_PUSHES = 4;
/** Where a foot looks for support when there is none under the middle, as over a crack. */
const FEET = [
  new Vector3(0.12, 0.05, 0),
  new Vector3(-0.05, 0.12, 0),
  new Vector3(-0.12, -0.05, 0),
  new Vector3(0.05, -0.12, 0),
];

export interface Build {
  height: number;
  stepHeight: number;
  /** In degrees. */
  slopeLimit: number;
}

export interface Intent {
  /** Metres a second, in plan. */
  velocity: Vector3;
  jumps: boolean;
}

export class Body {
  readonly feet = new Vector3();
  standing = false;
  private rising = 0;
  /** The way down the slope that it is sliding on. */
  private downhill?: Vector3;

  constructor(
    private obstacles: Obstacles,
    private readonly build: () => Build,
  ) {}

  /** Onto the first surface under that place, or else the lowest above it. */
  dropAt(place: Vector3): void {
    const surfaces = this.obstacles.surfacesAt(place).filter(({ facing }) => facing >= 0);
    const under = surfaces.findLast(({ z }) => z <= place.z + this.build().stepHeight) ?? surfaces[0];
    this.feet.copy(place).setZ(under?.z ?? place.z);
    this.rising = 0;
    this.standing = under !== undefined;
    this.stepClear();
  }

  /** If a solid or the ground has come to be where it stands, it gets out. */
  meet(obstacles: Obstacles): void {
    const knees = this.feet.z + this.build().stepHeight;
    const above = (): Surface[] => this.obstacles.surfacesAt(this.feet).filter(({ z }) => z > knees);
    const depthIn = (surfaces: Surface[]): number => surfaces.reduce((sum, { facing }) => sum + facing, 0);
    const before = depthIn(above());
    this.obstacles = obstacles;
    const surfaces = above();
    if (
      depthIn(surfaces) > before &&
      !this.stepClear((place) => depthIn(obstacles.surfacesAt(place).filter(({ z }) => z > knees)) <= before)
    ) {
      this.feet.z = surfaces.find((_, index) => depthIn(surfaces.slice(index + 1)) <= before)?.z ?? this.feet.z;
      this.rising = 0;
    }
    this.stepClear();
  }

  step({ velocity, jumps }: Intent): void {
    if (jumps && this.standing) {
      this.rising = JUMP_SPEED;
      this.standing = false;
    }
    const move = velocity.clone().addScaledVector(this.downhill ?? velocity, this.downhill ? SLIDING_SPEED : 0);
    if (move.lengthSq() > 0) {
      this.stride(move.multiplyScalar(STEP_SECONDS));
    }
    this.fall();
  }

  private isSteep({ normal }: Surface): boolean {
    return normal.z < Math.cos(MathUtils.degToRad(this.build().slopeLimit)) - 1e-4;
  }

  /** The highest surface from a step above the feet to `depth` below them. */
  private support(place: Vector3, depth: number): Surface | undefined {
    const top = place.z + this.build().stepHeight + SKIN;
    const under = (at: Vector3): Surface | undefined =>
      this.obstacles.surfacesAt(at).findLast(({ z, facing }) => facing >= 0 && z <= top && z >= place.z - depth);
    return under(place) ?? FEET.map((foot) => under(foot.clone().add(place))).find((one) => one && !this.isSteep(one));
  }

  /** A steep face that ends within a step's height, such as a kerb's, is no slope. */
  private slopeAt(place: Vector3, surface: Surface | undefined): Vector3 | undefined {
    if (!surface || !this.isSteep(surface)) {
      return undefined;
    }
    const downhill = surface.normal.clone().setZ(0).normalize();
    const { stepHeight } = this.build();
    const [over, under] = [-RADIUS, RADIUS].map((way) =>
      this.support(place.clone().addScaledVector(downhill, way), stepHeight),
    );
    const isStep = over && under && !this.isSteep(over) && !this.isSteep(under) && over.z - under.z <= stepHeight;
    return isStep ? undefined : downhill;
  }

  private touching(place: Vector3, radius = RADIUS): Vector2 | undefined {
    const { height, stepHeight } = this.build();
    const knees = place.clone().setZ(place.z + stepHeight + SKIN);
    return this.obstacles.nearestWithin(knees, radius, height - stepHeight - 2 * SKIN);
  }

  private pushedOut(place: Vector3): Vector3 | undefined {
    for (let push = 0; push < MOST_PUSHES; ++push) {
      const way = this.touching(place, RADIUS - SKIN);
      if (!way || way.lengthSq() === 0) {
        return way ? undefined : place;
      }
      const { x, y } = way.setLength(RADIUS - way.length());
      place.add({ x, y, z: 0 });
    }
    return undefined;
  }

  private stride(move: Vector3): void {
    const ahead = this.feet.clone().add(move);
    const surface = this.support(ahead, 0);
    const downhill = surface && surface.z > this.feet.z ? this.slopeAt(ahead, surface) : undefined;
    if (downhill) {
      ahead.addScaledVector(downhill, Math.max(0, -move.dot(downhill)));
    }
    const isWedged = (): boolean => this.pushedOut(this.feet.clone()) === undefined;
    const to = this.pushedOut(ahead.clone()) ?? (isWedged() ? ahead : undefined);
    const floor = to && this.support(to, 0);
    const hasHeadRoom = !to || !floor || floor.z < to.z + 0.05 || this.pushedOut(to.clone().setZ(floor.z));
    // What lies beyond the region is not known, so it waits at the edge.
    if (to && hasHeadRoom && this.obstacles.roomAt(to) > 2 * RADIUS) {
      this.feet.copy(to);
    }
  }

  private fall(): void {
    this.rising = Math.max(this.rising - GRAVITY * STEP_SECONDS, -FASTEST_FALL);
    const rise = this.rising * STEP_SECONDS;
    const surface = this.support(this.feet, this.standing ? this.build().stepHeight : Math.max(-rise, 0));
    if (surface && rise <= 0) {
      this.feet.z = surface.z;
      this.downhill = this.slopeAt(this.feet, surface);
      this.standing = !this.downhill;
      this.rising = this.downhill ? Math.max(this.rising, -SLIDING_SPEED) : 0;
      return;
    }
    const to = this.feet.clone().setZ(Math.max(this.feet.z + rise, surface?.z ?? -Infinity));
    const bumpsHead = rise > 0 && this.touching(to, 0.8 * RADIUS) && !this.touching(this.feet, 0.8 * RADIUS);
    this.rising = bumpsHead ? 0 : this.rising;
    this.feet.copy(bumpsHead ? this.feet : (this.pushedOut(to.clone()) ?? to));
    this.standing = false;
    this.downhill = undefined;
  }

  /** To the nearest place within a stride where it touches nothing, if there is one. */
  private stepClear(isOutside: (place: Vector3) => boolean = () => true): boolean {
    const [rings, spokes] = [8, 12];
    for (let index = 0; index <= rings * spokes; ++index) {
      const aside = new Vector2(0.1 * Math.ceil(index / spokes), 0).rotateAround(
        new Vector2(),
        (2 * Math.PI * index) / spokes,
      );
      const place = this.feet.clone().add({ ...aside, z: 0 });
      place.z = Math.max(place.z, this.support(place, 0)?.z ?? place.z);
      if (!this.touching(place, RADIUS - 2 * SKIN) && isOutside(place)) {
        this.feet.copy(place);
        return true;
      }
    }
    return false;
  }
}
