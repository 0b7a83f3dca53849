// Making, changing and removing nodes.

import type { Vec2 } from "../../api/declarations";
import { send } from "../../state/editing";
import { toast } from "../../state/toasts";
import { CARD, USUAL_SIZE } from "../model/card";
import { boxAt, freeSpot } from "../model/geometry";
import type { Link } from "../model/links";
import { type Loose, useLocal } from "../model/local";
import { boxesOf, useScene } from "../model/scene";
import { selectedCards, selectMade } from "./selecting";
import { edit } from "./sending";

/** `near` is where its first pin, or the one for the loose wire, should be. */
export async function addNode(type: string, near: Vec2, loose?: Loose): Promise<void> {
  const from = loose && "from" in loose ? loose.from : undefined;
  const to = loose && "to" in loose ? loose.to : undefined;
  const corner: Vec2 = [near[0] - (to ? CARD.width : 0), near[1] - CARD.title - CARD.row / 2];
  const at = freeSpot(boxAt(corner, USUAL_SIZE), [...boxesOf().values()]);
  selectMade(await edit({ do: "add_node", type, at, from, to }));
}

export async function disconnect({ from, output, to, role }: Link, gesture?: string): Promise<boolean> {
  if (role === "network") {
    toast("A layer names its network in its own settings.");
    return false;
  }
  return (await edit({ do: "disconnect", wires: [{ from, output, to }], gesture })) !== undefined;
}

export async function deleteSelected(): Promise<void> {
  const { link, comment } = useLocal.getState();
  const nodes = selectedCards().map(({ id }) => id);
  const wire = useScene.getState().links.get(link ?? "");
  if (nodes.length > 0) {
    await edit({ do: "delete_nodes", nodes });
  } else if (wire) {
    await disconnect(wire);
  } else if (comment !== undefined) {
    await edit({ do: "delete_nodes", nodes: [], comments: [comment] });
  }
  useLocal.setState({ link: undefined, comment: undefined });
}

export async function toggleBypass(): Promise<void> {
  const cards = selectedCards().filter(({ role }) => role === "node");
  const on = cards.some(({ bypassed }) => bypassed !== "yes");
  await edit({ do: "bypass", nodes: cards.map(({ id }) => id), on });
}

export async function rename(node: string, name: string): Promise<void> {
  selectMade(await edit({ do: "rename_node", node, name }));
}

/** Whether it was done. */
export async function collapse(name: string): Promise<boolean> {
  const made = await edit({ do: "collapse", nodes: selectedCards().map(({ id }) => id), name });
  selectMade(made);
  return made !== undefined;
}

export function toggleFolding(ids: string[]): void {
  const unfolded = new Set(useLocal.getState().unfolded);
  for (const id of ids) {
    if (!unfolded.delete(id)) {
      unfolded.add(id);
    }
  }
  useLocal.setState({ unfolded });
}

export async function copyPreset(graph: string): Promise<void> {
  if (await send({ do: "copy_preset", graph })) {
    toast(`The world now has its own ${graph}, which all its uses share.`);
  }
}
