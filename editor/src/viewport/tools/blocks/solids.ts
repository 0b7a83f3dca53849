// The geometry of listed blocks.

import { Box3, Matrix4, Quaternion, type Ray, Vector3 } from "three";
import type { Vec3 } from "../../../api/declarations";
import type { BlockFace, Parts } from "../../../api/tools/blocks";
import { type Block, familyOf } from "../../../state/blocks";

export const vector = (parts: Vec3): Vector3 => new Vector3(...parts);

export function placesOf(block: Block, vertices: number[]): Vector3[] {
  return vertices.flatMap((index) => block.vertices.slice(index, index + 1).map(vector));
}

export function edgesOf(faces: BlockFace[]): [number, number][] {
  return faces.flatMap(({ loops }) =>
    loops.flatMap((loop) => loop.map((from, at): [number, number] => [from, loop[(at + 1) % loop.length] ?? from])),
  );
}

/** Each once, with its lower vertex first. */
export function allEdgesOf(block: Block): [number, number][] {
  return edgesOf(block.faces).filter(([from, to]) => from < to);
}

export function facesOf(block: Block, faces: number[]): BlockFace[] {
  return faces.flatMap((index) => block.faces[index] ?? []);
}

export function middleOf(block: Block, { vertices, edges, faces }: Parts): Vector3 | undefined {
  const places = placesOf(block, [...vertices, ...edges.flat(), ...edgesOf(facesOf(block, faces)).flat()]);
  return places.length > 0 ? new Box3().setFromPoints(places).getCenter(new Vector3()) : undefined;
}

export function boxAround(blocks: Block[]): Box3 {
  const places = blocks.flatMap(familyOf).flatMap(({ vertices, pivot }) => (vertices[0] ? vertices : [pivot]));
  return new Box3().setFromPoints(places.map(vector));
}

export function sizeOf({ bounds }: Block): Vector3 {
  return vector(bounds[1]).sub(vector(bounds[0]));
}

/** A box that may be turned: a corner, and its three edges from there. */
export interface Frame {
  corner: Vector3;
  edges: Vector3[];
}

export function frameOf(block: Block): Frame {
  const size = sizeOf(block);
  const placement = new Matrix4().makeBasis(vector(block.axes[0]), vector(block.axes[1]), vector(block.axes[2]));
  return {
    corner: vector(block.bounds[0]).applyMatrix4(placement).add(vector(block.pivot)),
    edges: block.axes.map((axis, index) => vector(axis).multiplyScalar(size.getComponent(index))),
  };
}

export function turnOf({ axes }: Block): Quaternion {
  const basis = new Matrix4().makeBasis(vector(axes[0]), vector(axes[1]), vector(axes[2]));
  return new Quaternion().setFromRotationMatrix(basis);
}

/** Corner number n is along the edges whose bits are set in n. */
export function cornersOf({ corner, edges }: Frame): Vector3[] {
  return Array.from({ length: 8 }, (_, bits) =>
    edges.reduce((place, edge, axis) => place.addScaledVector(edge, (bits >> axis) & 1), corner.clone()),
  );
}

export interface Crossing {
  face: number;
  place: Vector3;
  distance: number;
  enters: boolean;
}

const boxes = new WeakMap<Block, Box3>();

/** Where the ray passes through its faces, nearest first. */
export function crossingsOf(block: Block, ray: Ray): Crossing[] {
  const box = boxes.get(block) ?? new Box3().setFromPoints(block.vertices.map(vector));
  boxes.set(block, box);
  const crossings: Crossing[] = [];
  for (const [face, { triangles, normal }] of (ray.intersectsBox(box) ? block.faces : []).entries()) {
    for (let at = 0; at < triangles.length; at += 3) {
      const [a, b, c] = placesOf(block, triangles.slice(at, at + 3));
      const place = a && b && c && ray.intersectTriangle(a, b, c, false, new Vector3());
      if (place) {
        const enters = vector(normal).dot(ray.direction) < 0;
        crossings.push({ face, place, distance: place.distanceTo(ray.origin), enters });
      }
    }
  }
  return crossings.sort((x, y) => x.distance - y.distance);
}
