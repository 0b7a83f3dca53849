// A patch of terrain as triangles, with a skirt that hides the cracks between it and a neighbour of another level.

import { BufferAttribute, BufferGeometry } from "three";
import type { CatalogMessage, GroundPatch } from "../../api/messages";
import { groundLook, MOST_TILINGS, type Tiling } from "../draw/groundLook";
import type { Piece } from "../draw/looks";

/** The vertices of its four edges, each running counter-clockwise. */
function edgesOf({ xs, ys }: GroundPatch): number[][] {
  const [width, height] = [xs.length, ys.length];
  const run = (length: number, first: number, step: number): number[] =>
    Array.from({ length }, (_, index) => first + index * step);
  return [
    run(width, 0, 1),
    run(height, width - 1, width),
    run(width, width * height - 1, -1),
    run(height, width * (height - 1), -width),
  ];
}

/** About as far as another level could stray from that edge, and no further, since a skirt would show in a tunnel. */
function skirtDepth({ xs, heights }: GroundPatch, edge: number[]): number {
  const height = (at: number): number => heights[edge[Math.max(0, Math.min(at, edge.length - 1))] ?? 0] ?? 0;
  const bends = edge.map((_, at) => Math.abs(height(at) - (height(at - 3) + height(at + 3)) / 2));
  return Math.max(...bends) + 0.1 * ((xs[1] ?? 0) - (xs[0] ?? 0));
}

function triangles({ xs, ys, holes }: GroundPatch, edges: number[][]): Uint32Array {
  const width = xs.length;
  const indices = new Uint32Array(6 * (width * ys.length + edges.flat().length));
  let filled = 0;
  const square = (a: number, b: number, c: number, d: number): void => {
    indices[filled++] = a;
    indices[filled++] = b;
    indices[filled++] = c;
    indices[filled++] = a;
    indices[filled++] = c;
    indices[filled++] = d;
  };
  for (let at = 0; at < width * (ys.length - 1); ++at) {
    if (at % width < width - 1 && !holes?.[at]) {
      square(at, at + 1, at + width + 1, at + width);
    }
  }
  let hem = width * ys.length;
  for (const [side, edge] of edges.entries()) {
    const toSquare = [0, -1, -width - 1, -width][side] ?? 0;
    for (const [index, from] of edge.entries()) {
      const to = edge[index + 1];
      if (to !== undefined && !holes?.[from + toSquare]) {
        square(hem, hem + 1, to, from);
      }
      hem += 1;
    }
  }
  return indices.subarray(0, filled);
}

/** The values of the grid, and after them those of the skirt's vertices. */
function withSkirt<T extends Float32Array | Int8Array | Uint8Array>(grid: T, size: number, rim: number[]): T {
  const all = new (grid.constructor as new (length: number) => T)(grid.length + size * rim.length);
  all.set(grid);
  for (const [index, vertex] of rim.entries()) {
    all.copyWithin(grid.length + size * index, size * vertex, size * (vertex + 1));
  }
  return all;
}

function positionsOf(patch: GroundPatch, edges: number[][]): Float32Array {
  const { xs, ys, heights } = patch;
  const grid = new Float32Array(3 * heights.length);
  for (let at = 0; at < heights.length; ++at) {
    grid[3 * at] = xs[at % xs.length] ?? 0;
    grid[3 * at + 1] = ys[Math.floor(at / xs.length)] ?? 0;
    grid[3 * at + 2] = heights[at] ?? 0;
  }
  const positions = withSkirt(grid, 3, edges.flat());
  let hem = heights.length;
  for (const edge of edges) {
    const depth = skirtDepth(patch, edge);
    for (const vertex of edge) {
      positions[3 * hem++ + 2] = (heights[vertex] ?? 0) - depth;
    }
  }
  return positions;
}

/** The textured materials that it has most of. Any others keep their mean colours. */
function tiled(patch: GroundPatch, materials: CatalogMessage["materials"]): { tiling: Tiling; levels: Uint8Array }[] {
  return patch.weights
    .map((weights) => ({ ...weights, sum: weights.levels.reduce((sum, level) => sum + level, 0) }))
    .sort((a, b) => b.sum - a.sum)
    .slice(0, MOST_TILINGS)
    .sort((a, b) => a.material - b.material)
    .flatMap(({ material, levels }) => {
      const { tile = 1, mean, colorMap } = materials[material] ?? {};
      return mean && colorMap ? [{ tiling: { tile, mean, colorMap }, levels }] : [];
    });
}

export function groundPiece(patch: GroundPatch, materials: CatalogMessage["materials"]): Piece {
  const edges = edgesOf(patch);
  const rim = edges.flat();
  const geometry = new BufferGeometry()
    .setIndex(new BufferAttribute(triangles(patch, edges), 1))
    .setAttribute("position", new BufferAttribute(positionsOf(patch, edges), 3))
    .setAttribute("normal", new BufferAttribute(withSkirt(patch.normals, 3, rim), 3, true))
    .setAttribute("tint", new BufferAttribute(withSkirt(patch.colors, 3, rim), 3, true));
  const layers = tiled(patch, materials);
  for (const group of layers.length > 0 ? [0, 1] : []) {
    const weights = new Uint8Array(4 * patch.heights.length);
    for (const [channel, { levels }] of layers.slice(4 * group, 4 * group + 4).entries()) {
      for (let at = 0; at < levels.length; ++at) {
        weights[4 * at + channel] = levels[at] ?? 0;
      }
    }
    geometry.setAttribute(`weights${group}`, new BufferAttribute(withSkirt(weights, 4, rim), 4, true));
  }
  return { geometry, look: groundLook(layers.map(({ tiling }) => tiling)) };
}
