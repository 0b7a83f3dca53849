// What a ray meets in the world.

import { Box3, Matrix4, Plane, Quaternion, type Ray, Triangle, Vector3 } from "three";
import type { Shape } from "../../api/messages";
import { isCutAway } from "../section/section";
import type { Cells } from "./Cells";
import type { Crowd } from "./Crowd";
import type { Model } from "./Model";
import type { Planted } from "./Stand";

export type Hit = { place: Vector3 } & (
  | { kind: "ground"; node: string }
  /** The grid at height 0, in a world with no terrain. */
  | { kind: "floor" }
  | { kind: "mesh"; node: string; id: string; normal: Vector3 }
  /** `id` is 16 hex digits, and `pivot` is where it stands. */
  | { kind: "instance"; node: string; id: string; asset: string; pivot: Vector3 }
);

export type Pickable = "ground" | "mesh" | "instance";

interface Touch {
  place: Vector3;
  normal: Vector3;
}

const boxes = new WeakMap<Shape, Box3>();

/** `toWorld` places the shapes. */
function placesOn(shapes: Shape[], toWorld: Matrix4, worldRay: Ray): Touch[] {
  const ray = worldRay.clone().applyMatrix4(toWorld.clone().invert());
  const [a, b, c, met] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
  const places: Touch[] = [];
  for (const shape of shapes) {
    const { positions, indices, material } = shape;
    const box = boxes.get(shape) ?? new Box3().setFromArray(positions);
    boxes.set(shape, box);
    const end = ray.intersectsBox(box) ? indices.length : 0;
    for (let at = 0; at < end; at += 3) {
      a.fromArray(positions, 3 * (indices[at] ?? 0));
      b.fromArray(positions, 3 * (indices[at + 1] ?? 0));
      c.fromArray(positions, 3 * (indices[at + 2] ?? 0));
      if (ray.intersectTriangle(a, b, c, !material.doubleSided, met)) {
        const normal = Triangle.getNormal(a, b, c, new Vector3()).transformDirection(toWorld);
        places.push({ place: met.clone().applyMatrix4(toWorld), normal });
      }
    }
  }
  return places;
}

function* instancesOn(model: Model, { origin, instances }: Planted, ray: Ray): Generator<Hit> {
  const { node, asset, ids, positions, rotations, scales } = instances;
  const [pivot, scale] = [new Vector3(), new Vector3()];
  for (let index = 0; index < ids.length; ++index) {
    pivot.fromArray(positions, 3 * index).add(origin);
    scale.fromArray(scales, 3 * index);
    if (ray.distanceToPoint(pivot) <= model.radius * scale.length()) {
      const toWorld = new Matrix4().compose(pivot, new Quaternion().fromArray(rotations, 4 * index), scale);
      const id = (ids[index] ?? 0n).toString(16).padStart(16, "0");
      for (const { place } of placesOn(model.levels[0]?.shapes ?? [], toWorld, ray)) {
        yield { kind: "instance", place, node, id, asset, pivot: pivot.clone() };
      }
    }
  }
}

export class Picker {
  constructor(
    private readonly cells: Cells,
    private readonly crowd: Crowd,
  ) {}

  /** The nearest of those kinds. */
  pick(ray: Ray, kinds: Pickable[] = ["ground", "mesh"]): Hit | undefined {
    let nearest: Hit | undefined;
    for (const hit of kinds.flatMap((kind) => [...this[kind](ray)])) {
      const isNearer = !nearest || hit.place.distanceTo(ray.origin) < nearest.place.distanceTo(ray.origin);
      if (isNearer && !isCutAway(hit.place, hit.kind === "ground")) {
        nearest = hit;
      }
    }
    if (nearest || !kinds.includes("ground") || this.cells.grids().length > 0) {
      return nearest;
    }
    const place = ray.intersectPlane(new Plane(new Vector3(0, 0, 1), 0), new Vector3());
    return place ? { kind: "floor", place } : undefined;
  }

  private *ground(ray: Ray): Generator<Hit> {
    for (const grid of this.cells.grids()) {
      const place = grid.hit(ray);
      if (place) {
        yield { kind: "ground", place, node: grid.patch.node };
      }
    }
  }

  private *mesh(ray: Ray): Generator<Hit> {
    for (const { origin, meshes } of this.cells.held.values()) {
      for (const { node, id, shapes } of meshes) {
        for (const touch of placesOn(shapes, new Matrix4().setPosition(origin), ray)) {
          yield { kind: "mesh", node, id, ...touch };
        }
      }
    }
  }

  private *instance(ray: Ray): Generator<Hit> {
    for (const { box, model, planted, shown } of this.crowd.group.visible ? this.crowd.stands() : []) {
      for (const some of shown > 0 && ray.intersectsBox(box) ? planted : []) {
        yield* instancesOn(model, some, ray);
      }
    }
  }
}
