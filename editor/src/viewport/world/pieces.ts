import { BufferAttribute, BufferGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Shape } from "../../api/messages";
import type { Look, Piece } from "../draw/looks";
import { surfaceLook } from "../draw/surfaceLook";

/** How much of the sky's light reaches the foot of an asset, among its like. */
const OPEN_AT_FOOT = 0.55;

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
  const byLook = new Map<Look, BufferGeometry[]>();
  for (const { geometry, look } of pieces) {
    const alike = byLook.get(look) ?? [];
    alike.push(geometry);
    byLook.set(look, alike);
  }
  return [...byLook].map(([look, geometries]) => ({ look, geometry: mergeGeometries(geometries) }));
}
