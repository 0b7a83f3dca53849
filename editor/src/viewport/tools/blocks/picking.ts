// Which block is under the pointer, or which part of the selected one.

import { Vector3 } from "three";
import type { Parts } from "../../../api/tools/blocks";
import { type Block, cuts, has, lineOf, selectedBlocks, useBlocks } from "../../../state/blocks";
import type { Rig } from "../../camera/Rig";
import { distanceToPath, projector } from "../../gizmo/screen";
import { isCutAway, sectionPlane } from "../../section/section";
import type { Pointer } from "../tool";
import { allEdgesOf, crossingsOf, edgesOf, facesOf, placesOf, vector } from "./solids";

/** Faces this near to each other are taken to be flush. */
const FLUSH_METRES = 0.01;
const GRAB_PIXELS = { vertex: 9, edge: 6 };

export interface BlockHit {
  block: Block;
  place: Vector3;
  distance: number;
  /** None where it is met in the section's cut. */
  face?: number;
}

export const NO_PARTS: Parts = { vertices: [], edges: [], faces: [] };

/** From within a cutter, it is its far side that is seen. From within any other block, it is the section's cut. */
function hitsOn(blocks: Block[], { ray }: Pointer): BlockHit[] {
  const firsts = blocks.flatMap((block) => {
    const first = crossingsOf(block, ray).find(({ place }) => !isCutAway(place));
    return first ? [{ block, ...first }] : [];
  });
  const plane = sectionPlane();
  const isInHole = firsts.some(({ block, enters }) => !enters && cuts(block));
  const place = plane && !isInHole && isCutAway(ray.origin) && ray.intersectPlane(plane, new Vector3());
  return firsts.flatMap((hit): BlockHit[] =>
    hit.enters || cuts(hit.block)
      ? [hit]
      : place
        ? [{ block: hit.block, place, distance: place.distanceTo(ray.origin) }]
        : [],
  );
}

/** Those that are in the world, and not hidden. A file that is not built has its selected ones. */
export function shownBlocks(): Block[] {
  const selected = new Set(selectedBlocks());
  return [...useBlocks.getState().all.values()].filter(
    (block) => !has(block, "hidden") && (block.file.isBuilt || lineOf(block).some((one) => selected.has(one))),
  );
}

/** Of those that are flush, one that cuts comes first, and then the later. Locked ones are found too. */
export function blocksUnder(pointer: Pointer): BlockHit[] {
  const limit = (pointer.pick()?.place.distanceTo(pointer.ray.origin) ?? Infinity) + FLUSH_METRES;
  const rank = ({ block, distance }: BlockHit): number => distance - (cuts(block) ? FLUSH_METRES : 0);
  return hitsOn(shownBlocks().reverse(), pointer)
    .filter(({ distance }) => distance <= limit)
    .sort((a, b) => rank(a) - rank(b));
}

/** A group is picked whole, and then each click goes one group further in. */
function outermostUnopened(block: Block): Block {
  const opened = new Set(selectedBlocks().flatMap(lineOf));
  const groups = lineOf(block).filter((one) => one.faces.length === 0 && !opened.has(one));
  return groups.at(-1) ?? block;
}

/** The one whose parts can be picked. */
export function editedBlock(): Block | undefined {
  const [block, other] = selectedBlocks();
  return block?.faces[0] && !other && !has(block, "hidden") && !has(block, "locked") ? block : undefined;
}

/** A vertex or an edge of a face that is turned to the eye. Small faces keep their middles for themselves. */
function cornerOrEdgeAt(block: Block, { pixel, ray }: Pointer, rig: Rig, face?: number): Parts | undefined {
  const project = projector(rig);
  const facing = block.faces.filter(({ normal }) => cuts(block) || vector(normal).dot(ray.direction) < 0.01);
  const seen = new Set(edgesOf(facing).map((edge) => String(edge.sort((a, b) => a - b))));
  const away = (vertices: number[]): number => {
    const places = placesOf(block, vertices);
    const path = places.flatMap((place) => project(place) ?? []);
    return path.length === vertices.length && !places.every((one) => isCutAway(one))
      ? distanceToPath(pixel, path)
      : 1e9;
  };
  const nearest = <T extends number[]>(all: T[], within: number): T | undefined =>
    all
      .map((one) => ({ one, pixels: away(one) }))
      .filter(({ pixels }) => pixels < within)
      .sort((a, b) => a.pixels - b.pixels)[0]?.one;
  const sides = edgesOf(facesOf(block, face === undefined ? [] : [face])).map(away);
  const room = sides.length > 0 ? Math.max(...sides) / 4 : Infinity;
  const edges = allEdgesOf(block).filter((edge) => seen.has(String(edge)));
  const corners = [...new Set(edges.flat())].map((vertex) => [vertex]);
  const vertices = nearest(corners, Math.min(GRAB_PIXELS.vertex, room));
  const edge = nearest(edges, Math.min(GRAB_PIXELS.edge, room));
  return vertices ? { ...NO_PARTS, vertices } : edge && { ...NO_PARTS, edges: [edge] };
}

export interface Target {
  block: Block;
  /** Just one, of the selected block. */
  part?: Parts;
  /** Where its face is met. */
  place?: Vector3;
}

export function targetAt(pointer: Pointer, rig: Rig): Target | undefined {
  const edited = editedBlock();
  const nearest = blocksUnder(pointer).find(({ block }) => !has(block, "locked"));
  // A selected cutter is reached through whatever it is buried in.
  const own = edited && cuts(edited) ? hitsOn([edited], pointer)[0] : nearest?.block === edited ? nearest : undefined;
  const part = edited && cornerOrEdgeAt(edited, pointer, rig, own?.face);
  if (edited && part) {
    return { block: edited, part };
  }
  if (own?.face !== undefined) {
    return { block: own.block, part: { ...NO_PARTS, faces: [own.face] }, place: own.place };
  }
  return nearest && { block: outermostUnopened(nearest.block) };
}

/** With those of `part` added, or taken away if they are there. */
export function toggled(parts: Parts, part: Parts): Parts | undefined {
  const either = <T>(a: T[], b: T[]): T[] =>
    [...a, ...b].filter((one, _, all) => all.filter((other) => String(other) === String(one)).length === 1);
  const next = {
    vertices: either(parts.vertices, part.vertices),
    edges: either(parts.edges, part.edges),
    faces: either(parts.faces, part.faces),
  };
  return Object.values(next).some((list) => list.length > 0) ? next : undefined;
}
