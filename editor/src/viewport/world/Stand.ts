import { Box3, Group, Sphere, Vector3 } from "three";
import type { Instances } from "../../api/messages";
import { Batch, STRIDE } from "./Batch";
import type { Model } from "./Model";

export interface Planted {
  origin: Vector3;
  instances: Instances;
}

/** Levels are chosen again when the eye has moved by this share of the distance at which one could change. */
const SLACK = 0.06;
/** What reflects an instance in the plane x = 0. */
const REFLECTION = [-1, 1, 1, 1, -1, -1, 1, -1, 1, 1];

/** The instances of one asset in one district, each at the level that its own distance calls for. */
export class Stand {
  readonly group = new Group();
  /** In the world, around all their geometry. */
  readonly box = new Box3();
  /** How many are near enough to be drawn. */
  shown = 0;
  private readonly numbers: Float32Array;
  /** Twice the level, and one more if it is mirrored; negative if it is not drawn. */
  private readonly choices: Int8Array;
  private readonly batches = new Map<number, Batch>();
  private chosenFrom?: Vector3;

  constructor(
    readonly model: Model,
    readonly planted: Planted[],
    private readonly origin: Vector3,
  ) {
    const count = planted.reduce((sum, { instances }) => sum + instances.ids.length, 0);
    this.numbers = new Float32Array(STRIDE * count);
    this.choices = new Int8Array(count).fill(-1);
    this.group.position.copy(origin);
    this.gather();
  }

  /** Returns whether anything changed. */
  lookFrom(eye: Vector3): boolean {
    const { asset, levels } = this.model;
    const firstChange = Math.min(levels[1]?.distance ?? Infinity, asset.cullDistance ?? Infinity);
    const slack = SLACK * Math.max(firstChange, this.box.distanceToPoint(eye));
    if (this.chosenFrom && this.chosenFrom.distanceTo(eye) <= slack) {
      return false;
    }
    this.chosenFrom = eye.clone();
    const counts = this.choose(eye.clone().sub(this.origin));
    if (counts) {
      this.fill(counts);
    }
    return counts !== undefined;
  }

  dispose(): void {
    this.group.removeFromParent();
    for (const batch of this.batches.values()) {
      batch.dispose();
    }
  }

  private gather(): void {
    const { numbers, box } = this;
    const place = new Vector3();
    let [at, largest] = [0, 0];
    for (const { origin, instances } of this.planted) {
      const shift = origin.clone().sub(this.origin);
      for (let index = 0; index < instances.ids.length; ++index, at += STRIDE) {
        box.expandByPoint(place.fromArray(instances.positions, 3 * index).add(shift));
        place.toArray(numbers, at);
        for (let part = 0; part < 4; ++part) {
          numbers[at + 3 + part] = instances.rotations[4 * index + part] ?? 0;
        }
        place.fromArray(instances.scales, 3 * index).toArray(numbers, at + 7);
        largest = Math.max(largest, Math.abs(place.x), Math.abs(place.y), Math.abs(place.z));
      }
    }
    box.expandByScalar(largest * this.model.radius).translate(this.origin);
  }

  /** Returns how many have each choice, unless all is as it was. */
  private choose(eye: Vector3): number[] | undefined {
    const { numbers, choices, model } = this;
    const counts = new Array<number>(2 * model.levels.length).fill(0);
    const vector = new Vector3();
    let changed = false;
    for (let index = 0; index < choices.length; ++index) {
      const level = model.levelAt(vector.fromArray(numbers, STRIDE * index).distanceTo(eye));
      vector.fromArray(numbers, STRIDE * index + 7);
      const choice = level < 0 ? -1 : 2 * level + Number(vector.x * vector.y * vector.z < 0);
      changed ||= choice !== choices[index];
      choices[index] = choice;
      if (choice >= 0) {
        counts[choice] = (counts[choice] ?? 0) + 1;
      }
    }
    return changed ? counts : undefined;
  }

  private fill(counts: number[]): void {
    const { numbers, choices } = this;
    this.shown = counts.reduce((sum, count) => sum + count, 0);
    for (const [choice, count] of counts.entries()) {
      const batch = this.batchFor(choice, count);
      if (!batch) {
        continue;
      }
      // Mirrored ones are reflected twice, here and by their group, which makes three.js turn their faces about.
      const mirrored = choice % 2 === 1;
      for (let index = 0, at = 0; index < choices.length; ++index) {
        for (let part = 0; choices[index] === choice && part < STRIDE; ++part) {
          batch.numbers[at++] = (numbers[STRIDE * index + part] ?? 0) * (mirrored ? (REFLECTION[part] ?? 1) : 1);
        }
      }
      const sphere = this.box.getBoundingSphere(new Sphere());
      batch.group.scale.x = mirrored ? -1 : 1;
      sphere.center.sub(this.origin).multiply(batch.group.scale);
      batch.show(count, sphere);
    }
  }

  private batchFor(choice: number, count: number): Batch | undefined {
    const held = this.batches.get(choice);
    if (held && count > 0 && count <= held.capacity) {
      return held;
    }
    const capacity = Math.min(Math.ceil(1.5 * count), this.choices.length);
    const batch = count > 0 ? new Batch(this.model.parts(choice >> 1), capacity, this.model.casts) : undefined;
    held?.dispose();
    this.batches.delete(choice);
    if (batch) {
      this.batches.set(choice, batch);
      this.group.add(batch.group);
    }
    return batch;
  }
}
