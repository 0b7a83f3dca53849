// Moving nodes and comments. None of it evaluates anything.

import type { Vec2 } from "../../api/declarations";
import type { Comment } from "../../api/outline";
import { frame, reveal, toCanvas } from "../canvas/camera";
import { type Box, boundsOf, boxAt, grown, holds } from "../model/geometry";
import { arranged } from "../model/layout";
import { useLocal } from "../model/local";
import { boxesOf, useScene } from "../model/scene";
import { boxesNamed, selectedCards, selectOnly } from "./selecting";
import { edit, inOneStep } from "./sending";

const COMMENT = { margin: 16, title: 26, empty: [320, 180] satisfies Vec2 };

export function comments(): Comment[] {
  return useScene.getState().graph?.comments ?? [];
}

function nodesIn({ at, size }: Comment): string[] {
  return [...boxesOf()].filter(([, box]) => holds(grown(boxAt(at, size), 4), box)).map(([id]) => id);
}

function frameAround(boxes: Box[]): Box | undefined {
  const bounds = boundsOf(boxes);
  const box = bounds && grown(bounds, COMMENT.margin);
  return box && { ...box, y: box.y - COMMENT.title, height: box.height + COMMENT.title };
}

function placeOf({ x, y, width, height }: Box): Pick<Comment, "at" | "size"> {
  return { at: [Math.round(x), Math.round(y)], size: [Math.round(width), Math.round(height)] };
}

export function dragNodes(places: [string, Vec2][]): void {
  const whole = places.map(([id, [x, y]]): [string, Vec2] => [id, [Math.round(x), Math.round(y)]]);
  useLocal.setState(({ movedNodes }) => ({ movedNodes: new Map([...movedNodes, ...whole]) }));
}

export function reshapeComment(id: string, box: Box): void {
  useLocal.setState(({ movedComments }) => ({ movedComments: new Map(movedComments).set(id, box) }));
}

/** It carries the nodes and comments that it holds. */
export function dragComment(id: string, to: Vec2): void {
  const comment = comments().find((one) => one.id === id);
  if (!comment) {
    return;
  }
  const moved = ([x, y]: Vec2): Vec2 => [x + Math.round(to[0] - comment.at[0]), y + Math.round(to[1] - comment.at[1])];
  const { places } = useScene.getState();
  dragNodes(nodesIn(comment).map((node) => [node, moved(places.get(node) ?? to)]));
  for (const other of comments().filter(({ at, size }) => holds(boxAt(comment.at, comment.size), boxAt(at, size)))) {
    reshapeComment(other.id, boxAt(moved(other.at), other.size));
  }
}

/** What has been dragged again meanwhile is kept. */
async function storing(store: () => Promise<unknown>): Promise<void> {
  const sent = useLocal.getState();
  await store();
  useLocal.setState(({ movedNodes, movedComments }) => ({
    movedNodes: new Map([...movedNodes].filter(([id, at]) => sent.movedNodes.get(id) !== at)),
    movedComments: new Map([...movedComments].filter(([id, box]) => sent.movedComments.get(id) !== box)),
  }));
}

export async function storeMoves(): Promise<void> {
  const { movedNodes, movedComments } = useLocal.getState();
  const positions = [...movedNodes].map(([node, at]) => ({ node, at }));
  const moved = [...movedComments].map(([id, box]) => ({ id, at: placeOf(box).at }));
  if (positions.length + moved.length > 0) {
    await storing(() => edit({ do: "move_nodes", positions, comments: moved }));
  }
}

export async function storeComment(comment: Comment): Promise<void> {
  const box = useLocal.getState().movedComments.get(comment.id);
  await storing(() => edit({ do: "set_comment", ...comment, ...(box && placeOf(box)) }));
}

/** Around the selection, or else at that place on the screen. */
export async function addComment(at: Vec2): Promise<void> {
  const box = frameAround(boxesNamed(selectedCards().map(({ id }) => id))) ?? boxAt(toCanvas(at), COMMENT.empty);
  const [id] = (await edit({ do: "set_comment", text: "Comment", ...placeOf(box) })) ?? [];
  if (id !== undefined) {
    selectOnly({ comment: id });
    reveal([box]);
    useLocal.setState({ retitling: id });
  }
}

/** Comments stay around the nodes that they held. */
export async function arrange(): Promise<void> {
  const { cards, links } = useScene.getState();
  const held = comments()
    .map((comment) => ({ comment, nodes: nodesIn(comment) }))
    .filter(({ nodes }) => nodes.length > 0);
  const groups = held.map(({ nodes }) => nodes).sort((a, b) => b.length - a.length);
  const positions = [...arranged([...cards.values()], [...links.values()], groups)].map(([node, at]) => ({ node, at }));
  await inOneStep(async (gesture) => {
    if (!(await edit({ do: "move_nodes", positions, gesture }))) {
      return false;
    }
    for (const { comment, nodes } of held) {
      const box = frameAround(boxesNamed(nodes));
      await edit({ do: "set_comment", ...comment, ...(box && placeOf(box)), gesture });
    }
    frameAll();
    return true;
  });
}

export function frameAll(): void {
  frame([...boxesOf().values(), ...comments().map(({ at, size }) => boxAt(at, size))]);
}
