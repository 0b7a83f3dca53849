// A person 1.8 m tall, for scale.

import { CapsuleGeometry, Mesh, type Object3D, SphereGeometry, type Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { plainMaterial, shapePiece } from "../../world/pieces";

/** From one height to the other, and that far to the side. */
function limb(radius: number, low: number, high: number, aside = 0): CapsuleGeometry {
  return new CapsuleGeometry(radius, high - low - 2 * radius, 3, 10)
    .rotateX(Math.PI / 2)
    .translate(aside, 0, (low + high) / 2);
}

/** It faces `towards`, and is lit as the world is. */
export function figureAt(foot: Vector3, towards: Vector3): Object3D {
  const body = mergeGeometries([
    new SphereGeometry(0.115, 12, 8).translate(0, 0, 1.685),
    limb(0.18, 0.8, 1.56).scale(1, 0.65, 1),
    ...[-1, 1].flatMap((side) => [limb(0.08, 0, 1, 0.095 * side), limb(0.052, 0.78, 1.49, 0.225 * side)]),
  ]).rotateZ(Math.atan2(towards.x - foot.x, foot.y - towards.y));
  const { geometry, look } = shapePiece({
    positions: Float32Array.from(body.getAttribute("position").array),
    normals: Float32Array.from(body.getAttribute("normal").array),
    indices: Uint32Array.from(body.getIndex()?.array ?? []),
    material: plainMaterial("figure", [0.1, 0.33, 0.8]),
  });
  const figure = new Mesh(geometry, look.seen);
  figure.position.copy(foot);
  return figure;
}
