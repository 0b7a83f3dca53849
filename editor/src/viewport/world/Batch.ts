import {
  DynamicDrawUsage,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type Sphere,
} from "three";
import { Body } from "../draw/looks";
import type { Part } from "./Model";

/** An instance's position, rotation and scale. */
export const STRIDE = 10;

/** Instances of one level of one asset: a draw call for each of its parts. */
export class Batch {
  readonly group = new Group();
  readonly numbers: Float32Array;
  private readonly buffer: InstancedInterleavedBuffer;
  private readonly drawn: { part: Part; geometry: InstancedBufferGeometry }[];

  constructor(
    parts: Part[],
    readonly capacity: number,
    casts: boolean,
  ) {
    this.numbers = new Float32Array(STRIDE * capacity);
    this.buffer = new InstancedInterleavedBuffer(this.numbers, STRIDE).setUsage(DynamicDrawUsage);
    this.drawn = parts.map((part) => {
      const geometry = new InstancedBufferGeometry().setIndex(part.geometry.index);
      geometry.attributes = {
        ...part.geometry.attributes,
        offset: new InterleavedBufferAttribute(this.buffer, 3, 0),
        turn: new InterleavedBufferAttribute(this.buffer, 4, 3),
        stretch: new InterleavedBufferAttribute(this.buffer, 3, 7),
      };
      part.users += 1;
      this.group.add(new Body({ geometry, look: part.look }, casts));
      return { part, geometry };
    });
  }

  /** Shows the first `count` of `numbers`, which lie within that sphere. */
  show(count: number, sphere: Sphere): void {
    this.buffer.needsUpdate = true;
    for (const { geometry } of this.drawn) {
      geometry.instanceCount = count;
      geometry.boundingSphere = sphere;
    }
  }

  dispose(): void {
    this.group.removeFromParent();
    for (const { part, geometry } of this.drawn) {
      part.users -= 1;
      // Disposing of a geometry frees all its buffers, so those that others still draw are taken out first.
      if (part.users > 0) {
        geometry.setIndex(null);
        for (const name of Object.keys(part.geometry.attributes)) {
          geometry.deleteAttribute(name);
        }
      }
      geometry.dispose();
    }
  }
}
