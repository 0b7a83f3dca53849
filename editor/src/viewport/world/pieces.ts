import { BufferAttribute, BufferGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Vec3 } from "../../api/declarations";
import type { Material, Shape } from "../../api/messages";
import { groupedBy } from "../../ui/grouping";
import type { Piece } from "../draw/looks";
import { surfaceLook } from "../draw/surfaceLook";

/** How much of the sky's light reaches the foot of an asset, among its like. */
const OPEN_AT_FOOT = 0.55;

/** Opaque and matt, for what the page draws of its own. */
export function plainMaterial(name: string, color: Vec3, emissive: Vec3 = [0, 0, 0]): Material {
  return {
    name,
    surface: "",
    color: [...color, 1],
    emissive,
    metallic: 0,
    roughness: 1,
    alpha: "opaque",
    alphaCutoff: 0,
    doubleSided: false,
    unlit: false,
  };
}

/** With `height`, it is a part of an asset that high, to be drawn as instances. Its positions are its own copy. */
export function shapePiece(shape: Shape, height?: number): Piece {
  const { positions, normals, uvs, colors, indices, material } = shape;
  const count = positions.length / 3;
  const tints = new Float32Array(4 * count);
  const openness = new Float32Array(count).fill(1);
  for (let at = 0; at < tints.length; ++at) {
    tints[at] = (colors?.[at] ?? 1) * (material.color[at & 3] ?? 1);
  }
  for (let at = 0; height && at < count; ++at) {
    const up = Math.max(0, Math.min((positions[3 * at + 2] ?? 0) / height, 1));
    openness[at] = OPEN_AT_FOOT + (1 - OPEN_AT_FOOT) * up;
  }
  const geometry = new BufferGeometry()
    .setIndex(new BufferAttribute(indices, 1))
    .setAttribute("position", new BufferAttribute(positions.slice(), 3))
    // The shader takes a normal of no length to mean that the face is flat.
    .setAttribute("normal", new BufferAttribute(normals ?? new Float32Array(3 * count), 3))
    .setAttribute("tint", new BufferAttribute(tints, 4))
    .setAttribute("openness", new BufferAttribute(openness, 1));
  if (material.colorMap) {
    geometry.setAttribute("uv", new BufferAttribute(uvs ?? new Float32Array(2 * count), 2));
  }
  return { geometry, look: surfaceLook(material, height !== undefined) };
}

/** One new piece for each look. */
export function merged(pieces: Piece[]): Piece[] {
  return groupedBy(pieces, ({ look }) => look).map(([look, alike]) => ({
    look,
    geometry: mergeGeometries(alike.map(({ geometry }) => geometry)),
  }));
}
