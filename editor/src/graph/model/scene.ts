// The open graph as it is drawn. Whatever has not changed is the same object as before.

import { create } from "zustand";
import type { Position } from "../../api/commands";
import type { Vec2 } from "../../api/declarations";
import type { Graph } from "../../api/outline";
import { typeNamed, useServer } from "../../state/server";
import { shared } from "../../state/sharing";
import { graphNamed, useWorkspace } from "../../state/workspace";
import { type Card, cardOf } from "./card";
import { type Box, boxAt } from "./geometry";
import { fittedIn } from "./layout";
import { type Link, linksOf } from "./links";
import { useLocal } from "./local";

export interface Scene {
  graph?: Graph;
  cards: ReadonlyMap<string, Card>;
  links: ReadonlyMap<string, Link>;
  places: ReadonlyMap<string, Vec2>;
}

const EMPTY: Scene = { graph: undefined, cards: new Map(), links: new Map(), places: new Map() };

export const useScene = create<Scene>(() => EMPTY);

/** For each graph, where its nodes lie while no place is stored for them. */
const automatic = new Map<string, Map<string, Vec2>>();

export function sharedMap<T>(previous: ReadonlyMap<string, T>, next: ReadonlyMap<string, T>): ReadonlyMap<string, T> {
  const entries = [...next].map(([id, value]) => [id, shared(previous.get(id), value)] as const);
  const same = entries.length === previous.size && entries.every(([id, value]) => value === previous.get(id));
  return same ? previous : new Map(entries);
}

function drawn(graph: Graph): Pick<Scene, "cards" | "links"> {
  const server = useServer.getState();
  const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
  const links = linksOf(nodes, graph.name === "" ? (server.state?.outline?.layers ?? []) : []);
  const used = new Map<string, Set<string>>();
  const networks = new Set<string>();
  for (const { from, output, to, role } of links.values()) {
    used.set(from, (used.get(from) ?? new Set<string>()).add(output));
    if (role === "network") {
      networks.add(to.node);
    }
  }
  const cards = graph.nodes.map((node) => {
    // A subgraph hides the standard node of its name, except from itself.
    const type = node.type === graph.name ? server.types.find(({ name }) => name === node.type) : undefined;
    return cardOf(node, type ?? typeNamed(server, node.type), {
      nodes,
      usedOutputs: used.get(node.id) ?? new Set(),
      isNetwork: networks.has(node.id),
      unfolded: useLocal.getState().unfolded.has(node.id),
    });
  });
  return { cards: new Map(cards.map((card) => [card.id, card])), links };
}

/** A node that takes the place of just one other of its type has been renamed. */
function inheritedPlace(before: Scene, cards: Scene["cards"], newcomers: Card[]): Map<string, Vec2> | undefined {
  const [gone, ...alsoGone] = [...before.cards.values()].filter(({ id }) => !cards.has(id));
  const [come, ...alsoCome] = newcomers;
  const at = gone && before.places.get(gone.id);
  const isRenamed = alsoGone.length + alsoCome.length === 0 && gone?.caption === come?.caption;
  return at && come && isRenamed ? new Map([[come.id, at]]) : undefined;
}

function placesOf(graph: Graph, { cards, links }: Pick<Scene, "cards" | "links">, before: Scene): Map<string, Vec2> {
  const remembered = automatic.get(graph.name) ?? new Map<string, Vec2>();
  automatic.set(graph.name, remembered);
  const places = new Map<string, Vec2>();
  for (const node of graph.nodes) {
    const at = node.at ?? remembered.get(node.id);
    if (at) {
      places.set(node.id, at);
    }
  }
  const newcomers = [...cards.values()].filter(({ id }) => !places.has(id));
  if (newcomers.length > 0) {
    const placed = boxesOf({ cards, links, places });
    for (const [id, at] of inheritedPlace(before, cards, newcomers) ??
      fittedIn(newcomers, [...links.values()], placed)) {
      places.set(id, at);
      remembered.set(id, at);
    }
  }
  return places;
}

let sources: unknown[] = [];

function refresh(): void {
  const server = useServer.getState();
  const graph = graphNamed(server, useWorkspace.getState().trail.at(-1)?.graph ?? "");
  const outline = server.state?.outline;
  const latest = [graph, server.types, outline?.types, outline?.layers, useLocal.getState().unfolded];
  if (latest.every((source, index) => source === sources[index])) {
    return;
  }
  sources = latest;
  if (!graph || server.types.length === 0) {
    useScene.setState(EMPTY);
    return;
  }
  const before = useScene.getState().graph?.name === graph.name ? useScene.getState() : EMPTY;
  const next = drawn(graph);
  useScene.setState({
    graph,
    cards: sharedMap(before.cards, next.cards),
    links: sharedMap(before.links, next.links),
    places: sharedMap(before.places, placesOf(graph, next, before)),
  });
}

/** Keeps the scene up to date, and returns what stops that. */
export function followGraph(): () => void {
  refresh();
  const stops = [useServer.subscribe(refresh), useWorkspace.subscribe(refresh), useLocal.subscribe(refresh)];
  return () => {
    for (const stop of stops) {
      stop();
    }
  };
}

export function boxesOf({ cards, places }: Scene = useScene.getState()): Map<string, Box> {
  const boxes = new Map<string, Box>();
  for (const [id, at] of places) {
    boxes.set(id, boxAt(at, cards.get(id)?.size ?? [0, 0]));
  }
  return boxes;
}

/** Of the nodes that have none stored. */
export function unstoredPositions(): Position[] {
  const { graph, places } = useScene.getState();
  return (graph?.nodes ?? []).flatMap((node) => {
    const at = places.get(node.id);
    return at && !node.at ? [{ node: node.id, at }] : [];
  });
}
