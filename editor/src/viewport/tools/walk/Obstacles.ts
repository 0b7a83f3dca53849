// The collision round the walker, sorted into squares in plan. Places are in the world.

import { Triangle, Vector2, Vector3 } from "three";
import type { Collision } from "../../../api/tools/walls";

const SQUARE = 1;
const TINY = 1e-7;

/** A face straight above or below a place. */
export interface Surface {
  z: number;
  /** Turned to point up. */
  normal: Vector3;
  /** 1 for the top of a solid, -1 for its underside, and 0 for a sheet. */
  facing: number;
}

/** The part of a polygon above a height, or with `side` -1 below it. */
function clipped(corners: Vector3[], z: number, side: 1 | -1): Vector3[] {
  return corners.flatMap((from, index) => {
    const to = corners[(index + 1) % corners.length] ?? from;
    const [here, there] = [side * (from.z - z), side * (to.z - z)];
    const crossing = here < 0 !== there < 0 ? [from.clone().lerp(to, here / (here - there))] : [];
    return here < 0 ? crossing : [from, ...crossing];
  });
}

/** From the nearest place of a convex polygon to the origin, in plan. It is 0 inside. */
function wayOutOf(corners: Vector3[]): Vector2 {
  const nearest = new Vector2(Infinity, 0);
  const sides = new Set<number>();
  for (const [index, { x, y }] of corners.entries()) {
    const to = corners[(index + 1) % corners.length] ?? { x, y };
    const [from, along] = [new Vector2(x, y), new Vector2(to.x - x, to.y - y)];
    const turn = from.cross(along);
    sides.add(along.lengthSq() < TINY * TINY ? 2 : Math.abs(turn) < TINY * TINY ? 0 : Math.sign(turn));
    from.addScaledVector(along, Math.min(Math.max(-from.dot(along) / (along.lengthSq() || 1), 0), 1));
    nearest.copy(from.lengthSq() < nearest.lengthSq() ? from : nearest);
  }
  sides.delete(2);
  return sides.size === 1 && !sides.has(0) ? new Vector2() : nearest.negate();
}

export class Obstacles {
  private readonly numbers: Float32Array;
  private readonly origin: Vector3;
  private readonly side: number;
  /** Where each triangle starts in `numbers`. */
  private readonly squares: number[][];
  private readonly triangle = new Triangle();

  constructor(readonly collision: Collision) {
    const { solids, sheets, region } = collision;
    this.numbers = new Float32Array(solids.length + sheets.length);
    this.numbers.set(solids);
    this.numbers.set(sheets, solids.length);
    this.origin = new Vector3(region[0], region[1], 0);
    this.side = Math.ceil((region[2] - region[0]) / SQUARE);
    this.squares = Array.from({ length: this.side ** 2 }, () => []);
    const [low, high] = [new Vector3(), new Vector3()];
    for (let at = 0; at < this.numbers.length; at += 9) {
      const { a, b, c } = this.read(at);
      for (const square of this.within(low.copy(a).min(b).min(c), high.copy(a).max(b).max(c))) {
        square.push(at);
      }
    }
  }

  /** How far a place is inside the region that is known. */
  roomAt({ x, y }: Vector3): number {
    const [west, south, east, north] = this.collision.region;
    return Math.min(x - west, y - south, east - x, north - y);
  }

  /** From the lowest up. A world with no terrain has the viewport's grid for a floor. */
  surfacesAt(place: Vector3): Surface[] {
    // Off the lattice, so that an edge between two triangles is not met twice.
    const local = place.clone().sub(this.origin).add({ x: 1.3e-5, y: 0.7e-5, z: 0 });
    const surfaces: Surface[] = [];
    for (const at of this.within(local, local)[0] ?? []) {
      const { a, b, c } = this.read(at);
      const left = (from: Vector3, to: Vector3): number =>
        (to.x - from.x) * (local.y - from.y) - (to.y - from.y) * (local.x - from.x);
      const [u, v, w] = [left(b, c), left(c, a), left(a, b)];
      const sum = u + v + w;
      if (Math.abs(sum) > TINY && Math.min(u * sum, v * sum, w * sum) >= 0) {
        const normal = this.triangle.getNormal(new Vector3()).multiplyScalar(Math.sign(sum));
        const facing = at < this.collision.solids.length ? Math.sign(sum) : 0;
        surfaces.push({ z: (u * a.z + v * b.z + w * c.z) / sum, normal, facing });
      }
    }
    if (!this.collision.hasTerrain) {
      surfaces.push({ z: Math.min(0, ...surfaces.map(({ z }) => z)), normal: new Vector3(0, 0, 1), facing: 0 });
    }
    return surfaces.sort((x, y) => x.z - y.z);
  }

  /** The way from the nearest face to the axis of an upright cylinder that stands at `foot`, if any is within it. */
  nearestWithin(foot: Vector3, radius: number, height: number): Vector2 | undefined {
    const local = foot.clone().sub(this.origin);
    let nearest: Vector2 | undefined;
    for (const at of new Set(this.within(local.clone().subScalar(radius), local.clone().addScalar(radius)).flat())) {
      const { a, b, c } = this.read(at);
      if (Math.max(a.z, b.z, c.z) > local.z && Math.min(a.z, b.z, c.z) < local.z + height) {
        const way = wayOutOf(clipped(clipped([a.sub(local), b.sub(local), c.sub(local)], 0, 1), height, -1));
        nearest = way.length() < (nearest?.length() ?? radius) ? way : nearest;
      }
    }
    return nearest;
  }

  private read(at: number): Triangle {
    const { triangle, numbers } = this;
    triangle.a.fromArray(numbers, at);
    triangle.b.fromArray(numbers, at + 3);
    triangle.c.fromArray(numbers, at + 6);
    return triangle;
  }

  private within(low: Vector3, high: Vector3): number[][] {
    const index = (metres: number): number => Math.min(Math.max(Math.floor(metres / SQUARE), 0), this.side - 1);
    const found: number[][] = [];
    for (let row = index(low.y); row <= index(high.y); ++row) {
      found.push(...this.squares.slice(row * this.side + index(low.x), row * this.side + index(high.x) + 1));
    }
    return found;
  }
}
