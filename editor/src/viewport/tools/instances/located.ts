// Finding instances in the cells, which are replaced whenever the world changes.

import { Box3, Matrix4, Quaternion, Vector3 } from "three";
import type { Instances, ThingsMessage } from "../../../api/messages";
import type { Cells } from "../../world/Cells";

export interface Located {
  id: string;
  node: string;
  asset: string;
  position: Vector3;
  rotation: Quaternion;
  scale: Vector3;
}

const MARKER_BOUNDS = new Box3(new Vector3(-0.3, -0.3, 0), new Vector3(0.3, 0.3, 1));

function locatedAt(
  { node, asset, ids, positions, rotations, scales }: Instances,
  index: number,
  origin: Vector3,
): Located {
  return {
    id: (ids[index] ?? 0n).toString(16).padStart(16, "0"),
    node,
    asset,
    position: new Vector3().fromArray(positions, 3 * index).add(origin),
    rotation: new Quaternion().fromArray(rotations, 4 * index),
    scale: new Vector3().fromArray(scales, 3 * index),
  };
}

/** Gives what finds those ids, in their order. It looks again only into the cells that have changed. */
export function locator(cells: Cells, ids: ReadonlySet<string>): () => Located[] {
  const wanted = new Set([...ids].map((id) => BigInt(`0x${id}`)));
  const known = new WeakMap<ThingsMessage, Located[]>();
  const within = (things: ThingsMessage, origin: Vector3): Located[] => {
    const found: Located[] = [];
    for (const some of things.instances) {
      some.ids.forEach((id, index) => void (wanted.has(id) && found.push(locatedAt(some, index, origin))));
    }
    known.set(things, found);
    return found;
  };
  return () => {
    const byId = new Map<string, Located>();
    // One that has moved is in two cells until both have come, and the later cell is right.
    const held = [...cells.held.values()].sort((a, b) => (a.things?.version ?? 0) - (b.things?.version ?? 0));
    for (const { things, origin } of wanted.size > 0 ? held : []) {
      for (const one of things ? (known.get(things) ?? within(things, origin)) : []) {
        byId.set(one.id, one);
      }
    }
    return [...ids].flatMap((id) => byId.get(id) ?? []);
  };
}

/** About its pivot. */
export function boundsOf(cells: Cells, name: string): Box3 {
  const asset = cells.assets.get(name);
  return asset && !asset.marker ? new Box3().setFromArray(asset.bounds.flat()) : MARKER_BOUNDS;
}

export function matrixOf({ position, rotation, scale }: Located): Matrix4 {
  return new Matrix4().compose(position, rotation, scale);
}

/** Those whose middles pass. */
export function instancesWhere(cells: Cells, passes: (middle: Vector3) => boolean): Located[] {
  const found: Located[] = [];
  const [middle, part, turn] = [new Vector3(), new Vector3(), new Quaternion()];
  for (const { things, origin } of cells.held.values()) {
    for (const some of things?.instances ?? []) {
      const own = boundsOf(cells, some.asset).getCenter(new Vector3());
      for (let index = 0; index < some.ids.length; ++index) {
        middle.fromArray(some.scales, 3 * index).multiply(own);
        middle.applyQuaternion(turn.fromArray(some.rotations, 4 * index));
        if (passes(middle.add(part.fromArray(some.positions, 3 * index)).add(origin))) {
          found.push(locatedAt(some, index, origin));
        }
      }
    }
  }
  return found;
}

export function meanOf(places: Vector3[]): Vector3 {
  return places.reduce((sum, place) => sum.add(place), new Vector3()).divideScalar(places.length || 1);
}
