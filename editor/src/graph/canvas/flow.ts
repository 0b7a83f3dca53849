// The scene as xyflow's nodes and edges. It redraws only those that are new objects, so old ones are kept.

import { type Edge, type Node, type NodeHandle, Position } from "@xyflow/react";
import { useMemo, useRef } from "react";
import { useShallow } from "zustand/react/shallow";
import type { Vec2 } from "../../api/declarations";
import type { Comment } from "../../api/outline";
import { useServer } from "../../state/server";
import { scopeOf, useWorkspace } from "../../state/workspace";
import { useWireDrag } from "../actions/wires";
import { CARD, type Card, pinOffset, pinsOf } from "../model/card";
import { type Box, boxAt } from "../model/geometry";
import type { Link } from "../model/links";
import { useLocal } from "../model/local";
import { type Report, reportsOf } from "../model/reports";
import { sharedMap, useScene } from "../model/scene";

export type CardNode = Node<{ card: Card; report?: Report }, "card">;
export type CommentNode = Node<{ comment: Comment }, "comment">;
export type FlowNode = CardNode | CommentNode;
export type FlowEdge = Edge<{ link: Link }>;

/** xyflow puts ids into selectors and joins them with dashes, so it gets no signs. */
export function flowId(kind: "node" | "comment" | "pin" | "link", name: string): string {
  return `${kind}_${name.replace(/[^a-z0-9]/gi, (letter) => `_${letter.charCodeAt(0)}_`)}`;
}

export function nameIn(id: string): string {
  return id.slice(id.indexOf("_") + 1).replace(/_(\d+)_/g, (_, code) => String.fromCharCode(Number(code)));
}

function handlesOf(card: Card): NodeHandle[] {
  return pinsOf(card).map((pin) => {
    const [x, y] = pinOffset(card, pin);
    return {
      id: flowId("pin", pin.id),
      ...(pin.role === "output"
        ? { type: "source", position: Position.Right }
        : { type: "target", position: Position.Left }),
      ...boxAt([x - CARD.pin / 2, y - CARD.pin / 2], [CARD.pin, CARD.pin]),
    };
  });
}

/** With its size given, a node need not be drawn until it is in view. */
function placed({ x, y, width, height }: Box): Pick<Node, "position" | "width" | "height" | "measured"> {
  return { position: { x, y }, width, height, measured: { width, height } };
}

function cardNode(card: Card, report: Report | undefined, at: Vec2, selected: boolean): CardNode {
  return {
    id: flowId("node", card.id),
    type: "card",
    data: { card, report },
    ...placed(boxAt(at, card.size)),
    handles: handlesOf(card),
    selected,
    zIndex: card.unfolded ? 2 : report && report.errors.length + report.warnings.length > 0 ? 1 : 0,
  };
}

function commentNode(comment: Comment, moved: Box | undefined): CommentNode {
  return {
    id: flowId("comment", comment.id),
    type: "comment",
    data: { comment },
    ...placed(moved ?? boxAt(comment.at, comment.size)),
    handles: [],
    // Or else a box drawn inside it would select it.
    selectable: false,
    dragHandle: ".graph-comment-title",
    style: { pointerEvents: "none" },
    zIndex: -1,
  };
}

function edgeOf(link: Link, state: string): FlowEdge {
  return {
    id: flowId("link", link.id),
    source: flowId("node", link.from),
    sourceHandle: flowId("pin", link.output),
    target: flowId("node", link.to.node),
    targetHandle: flowId("pin", link.pin),
    data: { link },
    className: `graph-wire tint-${link.tint} ${link.role} ${state}`,
    ariaLabel: `Wire from ${link.from} to ${link.to.node}`,
    selectable: false,
    interactionWidth: 12,
  };
}

/** `make`, but giving the object that it last gave for the same first argument if the others are the same too. */
function remembering<Key extends object, Rest extends unknown[], Made>(
  make: (key: Key, ...rest: Rest) => Made,
): (key: Key, ...rest: Rest) => Made {
  const last = new WeakMap<Key, { rest: Rest; made: Made }>();
  return (key, ...rest) => {
    const held = last.get(key);
    const made = held?.rest.every((value, index) => value === rest[index]) ? held.made : make(key, ...rest);
    last.set(key, { rest, made });
    return made;
  };
}

const kept = { card: remembering(cardNode), comment: remembering(commentNode), edge: remembering(edgeOf) };

function useReports(): ReadonlyMap<string, Report> {
  const graph = useScene((scene) => scene.graph);
  const scope = useWorkspace(scopeOf);
  const graphs = useServer((server) => server.state?.outline?.graphs);
  const said = useServer(useShallow(({ status, results }) => ({ problems: status?.problems, results })));
  const last = useRef<ReadonlyMap<string, Report>>(new Map());
  return useMemo(() => {
    last.current = sharedMap(last.current, graph && graphs ? reportsOf(said, { graph, scope, graphs }) : new Map());
    return last.current;
  }, [said, graph, scope, graphs]);
}

export function useFlowNodes(): FlowNode[] {
  const { cards, places, graph } = useScene();
  const reports = useReports();
  const selection = useWorkspace((workspace) => workspace.selection);
  const movedNodes = useLocal((local) => local.movedNodes);
  const movedComments = useLocal((local) => local.movedComments);
  const comments = graph?.comments;
  return useMemo(() => {
    const selected = new Set(selection);
    return [
      ...(comments ?? []).map((comment) => kept.comment(comment, movedComments.get(comment.id))),
      ...[...cards].map(([id, card]) =>
        kept.card(card, reports.get(id), movedNodes.get(id) ?? places.get(id) ?? [0, 0], selected.has(id)),
      ),
    ];
  }, [cards, places, comments, reports, selection, movedNodes, movedComments]);
}

/** A longer one may pass behind other nodes, and is drawn fainter so as not to be taken for theirs. */
const LONG_WIRE = 2.3 * CARD.width;

export function useFlowEdges(): FlowEdge[] {
  const links = useScene((scene) => scene.links);
  const places = useScene((scene) => scene.places);
  const lone = useWorkspace(({ selection }) => (selection.length === 1 ? selection[0] : undefined));
  const chosen = useLocal((local) => local.link);
  const lifted = useWireDrag(({ drag }) => drag?.lifted?.id);
  return useMemo(
    () =>
      [...links.values()]
        .filter(({ id }) => id !== lifted)
        .map((link) => {
          const span = Math.abs((places.get(link.to.node)?.[0] ?? 0) - (places.get(link.from)?.[0] ?? 0));
          const isNear = link.from === lone || link.to.node === lone;
          return kept.edge(link, link.id === chosen ? "chosen" : isNear ? "near" : span > LONG_WIRE ? "long" : "");
        }),
    [links, places, lone, chosen, lifted],
  );
}
