// Blocks and their parts as marks. Each mark is placed near what it shows, so its numbers stay small.

import {
  BufferGeometry,
  type Color,
  DoubleSide,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Vector3,
} from "three";
import type { Parts } from "../../../api/tools/blocks";
import type { Block } from "../../../state/blocks";
import { dots, lines, themeColor } from "../../draw/marks";
import { allEdgesOf, cornersOf, edgesOf, type Frame, facesOf, placesOf } from "./solids";

const SEE_THROUGH = { transparent: true, depthTest: false, depthWrite: false };
const washes = new Map<string, MeshBasicMaterial>();
let ghostPen: LineBasicMaterial | undefined;

function wash(color: Color, opacity: number): MeshBasicMaterial {
  const key = `${color.getHex()} ${opacity}`;
  const material = washes.get(key) ?? new MeshBasicMaterial({ color, opacity, side: DoubleSide, ...SEE_THROUGH });
  washes.set(key, material);
  return material;
}

/** `make` is given the places from the first of them. */
function near(places: Vector3[], make: (local: Vector3[]) => Object3D): Object3D {
  const [origin] = places;
  const mark = origin ? make(places.map((place) => place.clone().sub(origin))) : new Group();
  mark.position.copy(origin ?? new Vector3());
  return mark;
}

/** Two places for each line. */
function strokes(ends: Vector3[], color: Color, pixels: number): Object3D {
  return near(ends, (local) => {
    const paths = local.flatMap((from, at) => (at % 2 === 0 ? [[...from, ...(local[at + 1] ?? from)]] : []));
    return lines(paths, color, pixels);
  });
}

/** Three places for each triangle. */
function sheet(corners: Vector3[], color: Color, opacity: number): Object3D {
  return near(corners, (local) => new Mesh(new BufferGeometry().setFromPoints(local), wash(color, opacity)));
}

export function spots(places: Vector3[], color: Color, pixels: number): Object3D {
  return near(places, (local) =>
    dots(
      local.flatMap((place) => [...place]),
      color,
      pixels,
    ),
  );
}

function endsOf(blocks: Block[]): Vector3[] {
  return blocks.flatMap((block) => placesOf(block, allEdgesOf(block).flat()));
}

export function wireframe(blocks: Block[], color: Color, pixels: number): Object3D {
  return strokes(endsOf(blocks), color, pixels);
}

/** For blocks that cut, and so have no faces in the world. */
export function ghosts(blocks: Block[]): Object3D {
  const color = themeColor("error");
  ghostPen ??= new LineBasicMaterial({ color, opacity: 0.75, ...SEE_THROUGH });
  const corners = blocks.flatMap((block) => block.faces.flatMap(({ triangles }) => placesOf(block, triangles)));
  const edges = near(endsOf(blocks), (local) => new LineSegments(new BufferGeometry().setFromPoints(local), ghostPen));
  return new Group().add(sheet(corners, color, 0.07), edges);
}

export function partMarks(block: Block, parts: Parts, color: Color): Object3D {
  const faces = facesOf(block, parts.faces);
  const corners = faces.flatMap(({ triangles }) => placesOf(block, triangles));
  const edges = [...parts.edges, ...edgesOf(faces)].filter((edge) => edge.every((end) => end < block.vertices.length));
  return new Group().add(
    sheet(corners, color, 0.28),
    strokes(placesOf(block, edges.flat()), color, 3),
    spots(placesOf(block, parts.vertices), color, 13),
  );
}

export function frameMark(frame: Frame, color: Color): Object3D {
  const corners = cornersOf(frame);
  const ends = corners.flatMap((from, bits) =>
    [1, 2, 4].flatMap((bit) => (bits & bit ? [] : [from, corners[bits | bit] ?? from])),
  );
  return strokes(ends, color, 2);
}
