import { Box3, Ray, Vector3 } from "three";
import type { GroundPatch } from "../../api/messages";

/** The span that holds the value, or else the nearest one. */
function spanOf(lines: Float32Array, value: number): number {
  let [low, high] = [0, lines.length - 2];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    [low, high] = (lines[middle] ?? 0) <= value ? [middle, high] : [low, middle - 1];
  }
  return low;
}

/** How far along a ray it leaves a span. */
function leaving(lines: Float32Array, span: number, from: number, pace: number): number {
  return pace === 0 ? Number.POSITIVE_INFINITY : ((lines[pace > 0 ? span + 1 : span] ?? 0) - from) / pace;
}

/** A patch of terrain, to be measured and picked. Places are in the world. */
export class HeightGrid {
  private measured?: Box3;

  constructor(
    readonly patch: GroundPatch,
    readonly origin: Vector3,
  ) {}

  get box(): Box3 {
    if (!this.measured) {
      const { xs, ys, heights } = this.patch;
      const low = new Vector3(
        xs[0],
        ys[0],
        heights.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY),
      );
      const high = new Vector3(
        xs.at(-1),
        ys.at(-1),
        heights.reduce((a, b) => Math.max(a, b), low.z),
      );
      this.measured = new Box3(low, high).translate(this.origin);
    }
    return this.measured;
  }

  heightAt(worldX: number, worldY: number): number | undefined {
    const { min, max } = this.box;
    if (worldX < min.x || worldX > max.x || worldY < min.y || worldY > max.y) {
      return undefined;
    }
    const [x, y] = [worldX - this.origin.x, worldY - this.origin.y];
    const [sw, se, ne, nw] = this.corners(spanOf(this.patch.xs, x), spanOf(this.patch.ys, y));
    const [u, v] = [(x - sw.x) / (ne.x - sw.x), (y - sw.y) / (ne.y - sw.y)];
    return u > v ? sw.z + u * (se.z - sw.z) + v * (ne.z - se.z) : sw.z + v * (nw.z - sw.z) + u * (ne.z - nw.z);
  }

  /** Where the ray first meets it from above. Only the squares that it passes over are looked at. */
  hit(worldRay: Ray): Vector3 | undefined {
    const { box } = this;
    const entry = box.containsPoint(worldRay.origin) ? worldRay.origin : worldRay.intersectBox(box, new Vector3());
    if (!entry) {
      return undefined;
    }
    const { xs, ys, holes } = this.patch;
    const ray = new Ray(worldRay.origin.clone().sub(this.origin), worldRay.direction);
    const { origin, direction } = ray;
    let [column, row] = [spanOf(xs, entry.x - this.origin.x), spanOf(ys, entry.y - this.origin.y)];
    while (column >= 0 && row >= 0 && column < xs.length - 1 && row < ys.length - 1) {
      const [sw, se, ne, nw] = this.corners(column, row);
      const place = new Vector3();
      const met = ray.intersectTriangle(sw, se, ne, true, place) ?? ray.intersectTriangle(sw, ne, nw, true, place);
      if (met && !holes?.[row * xs.length + column]) {
        return place.add(this.origin);
      }
      if (direction.x === 0 && direction.y === 0) {
        break;
      }
      if (leaving(xs, column, origin.x, direction.x) < leaving(ys, row, origin.y, direction.y)) {
        column += Math.sign(direction.x);
      } else {
        row += Math.sign(direction.y);
      }
    }
    return undefined;
  }

  private corners(column: number, row: number): [Vector3, Vector3, Vector3, Vector3] {
    const { xs, ys, heights } = this.patch;
    const corner = (x: number, y: number): Vector3 => new Vector3(xs[x], ys[y], heights[y * xs.length + x]);
    return [corner(column, row), corner(column + 1, row), corner(column + 1, row + 1), corner(column, row + 1)];
  }
}
