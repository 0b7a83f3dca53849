// What is selected, and which graph is open.

import { useServer } from "../../state/server";
import { graphNamed, select, useWorkspace } from "../../state/workspace";
import { reveal } from "../canvas/camera";
import type { Card } from "../model/card";
import type { Box } from "../model/geometry";
import { useLocal } from "../model/local";
import { boxesOf, useScene } from "../model/scene";

export function selectedCards(): Card[] {
  return useWorkspace.getState().selection.flatMap((id) => useScene.getState().cards.get(id) ?? []);
}

export function boxesNamed(ids: string[]): Box[] {
  const boxes = boxesOf();
  return ids.flatMap((id) => boxes.get(id) ?? []);
}

export function selectOnly({ nodes = [], link, comment }: { nodes?: string[]; link?: string; comment?: string }): void {
  select(nodes);
  useLocal.setState({ link, comment });
}

export function selectMade(made: string[] | undefined): void {
  const nodes = made?.filter((id) => useScene.getState().cards.has(id)) ?? [];
  if (nodes.length > 0) {
    selectOnly({ nodes });
    reveal(boxesNamed(nodes));
  }
}

export function enter({ id, inside }: Card): void {
  if (inside) {
    select([]);
    useWorkspace.setState(({ trail }) => ({ trail: [...trail, { node: id, ...inside }] }));
  }
}

/** Goes out until `depth` subgraphs are left entered, and selects the node that it came out of. */
export function leaveTo(depth: number): void {
  const { trail } = useWorkspace.getState();
  const left = trail[depth];
  if (left) {
    useWorkspace.setState({ trail: trail.slice(0, depth), selection: [left.node], output: undefined, item: undefined });
  }
}

/** Lets go of subgraphs and nodes that are no longer there, as after an undo. */
function dropVanished(): void {
  const server = useServer.getState();
  const { trail, selection } = useWorkspace.getState();
  let graph = graphNamed(server, "");
  for (const [depth, entered] of trail.entries()) {
    const isThere = graph?.nodes.find(({ id }) => id === entered.node)?.inside?.graph === entered.graph;
    graph = isThere ? graphNamed(server, entered.graph) : undefined;
    if (!graph) {
      select([]);
      useWorkspace.setState({ trail: trail.slice(0, depth) });
      return;
    }
  }
  const ids = new Set(graph?.nodes.map(({ id }) => id));
  select(selection.filter((id) => ids.has(id)));
}

useServer.subscribe((server, before) => {
  if (server.state?.outline !== before.state?.outline) {
    dropVanished();
  }
});
