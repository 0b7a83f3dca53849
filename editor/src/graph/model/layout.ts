// Places for nodes that have none.

import { Graph, layout } from "@dagrejs/dagre";
import type { Vec2 } from "../../api/declarations";
import { CARD, type Card } from "./card";
import { type Box, boundsOf, boxAt, freeSpot } from "./geometry";
import type { Link } from "./links";

export const COLUMN_GAP = 52;
const ROW_GAP = 22;
/** More newcomers than this are laid out together, below the rest. */
const FEW = 12;

/** From left to right, with the top left corner at the origin. Each of `groups` is kept together. */
export function arranged(cards: Card[], links: Link[], groups: string[][] = []): Map<string, Vec2> {
  // Dagre keeps nodes in plain objects, so it is never given users' names.
  const keys = new Map(cards.map(({ id }, index) => [id, `n${index}`]));
  const graph = new Graph({ compound: groups.length > 0 });
  graph.setGraph({ rankdir: "LR", ranksep: COLUMN_GAP, nodesep: ROW_GAP, edgesep: groups.length > 0 ? 24 : 0 });
  for (const [index, { size }] of cards.entries()) {
    graph.setNode(`n${index}`, { width: size[0], height: size[1] });
  }
  for (const [index, group] of groups.entries()) {
    graph.setNode(`g${index}`, {});
    for (const key of group.flatMap((id) => keys.get(id) ?? [])) {
      graph.setParent(key, `g${index}`);
    }
  }
  for (const link of links) {
    const [from, to] = [keys.get(link.from), keys.get(link.to.node)];
    if (from && to && from !== to) {
      graph.setEdge(from, to, { weight: link.role === "wire" && link.tint !== "raster" ? 4 : 1 });
    }
  }
  layout(graph);
  return new Map(
    cards.map(({ id, size }, index) => {
      const { x, y } = graph.node(`n${index}`);
      return [id, [Math.round(x - size[0] / 2), Math.round(y - size[1] / 2)]];
    }),
  );
}

function besideNeighbours(card: Card, links: Link[], boxes: ReadonlyMap<string, Box>): Vec2 | undefined {
  const sources = boundsOf(links.flatMap((link) => (link.to.node === card.id && boxes.get(link.from)) || []));
  const readers = boundsOf(links.flatMap((link) => (link.from === card.id && boxes.get(link.to.node)) || []));
  if (sources) {
    return [sources.x + sources.width + COLUMN_GAP, sources.y + (sources.height - card.size[1]) / 2];
  }
  return readers && [readers.x - CARD.width - COLUMN_GAP, readers.y];
}

/** Places for `newcomers` among the `placed`, none of which moves. */
export function fittedIn(newcomers: Card[], links: Link[], placed: ReadonlyMap<string, Box>): Map<string, Vec2> {
  const bounds = boundsOf([...placed.values()]);
  const below: Vec2 = bounds ? [bounds.x, bounds.y + bounds.height + 3 * ROW_GAP] : [0, 0];
  if (!bounds || newcomers.length > FEW) {
    return new Map([...arranged(newcomers, links)].map(([id, [x, y]]) => [id, [below[0] + x, below[1] + y]]));
  }
  const boxes = new Map(placed);
  const places = new Map<string, Vec2>();
  const waiting = new Set(newcomers);
  for (const first of newcomers) {
    while (waiting.has(first)) {
      const card = [...waiting].find((one) => besideNeighbours(one, links, boxes)) ?? first;
      const at = freeSpot(boxAt(besideNeighbours(card, links, boxes) ?? below, card.size), [...boxes.values()]);
      boxes.set(card.id, boxAt(at, card.size));
      places.set(card.id, at);
      waiting.delete(card);
    }
  }
  return places;
}
