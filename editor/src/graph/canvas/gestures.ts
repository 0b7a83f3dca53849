// What the mouse does on the canvas.

import type { NodeChange } from "@xyflow/react";
import type { MouseEvent, PointerEvent } from "react";
import type { Vec2 } from "../../api/declarations";
import { useWorkspace } from "../../state/workspace";
import { ADD, perform } from "../actions/catalog";
import { comments, dragComment, dragNodes } from "../actions/placing";
import { enter, selectOnly } from "../actions/selecting";
import { mayEdit } from "../actions/sending";
import { useLocal } from "../model/local";
import { useScene } from "../model/scene";
import { type FlowNode, flowId, nameIn } from "./flow";

const CLICK_PIXELS = 4;

export function onNodesChange(changes: NodeChange<FlowNode>[]): void {
  const selection = new Set(useWorkspace.getState().selection);
  const moves: [string, Vec2][] = [];
  for (const change of changes) {
    if (change.type === "select") {
      selection[change.selected ? "add" : "delete"](nameIn(change.id));
    } else if (change.type === "position" && change.position && change.dragging) {
      const to: Vec2 = [change.position.x, change.position.y];
      if (comments().some(({ id }) => flowId("comment", id) === change.id)) {
        dragComment(nameIn(change.id), to);
      } else {
        moves.push([nameIn(change.id), to]);
      }
    }
  }
  if (moves.length > 0) {
    dragNodes(moves);
  }
  if (changes.some(({ type }) => type === "select")) {
    selectOnly({ nodes: [...selection] });
  }
}

function isOnPane({ target }: MouseEvent): boolean {
  return target instanceof Element && target.matches(".react-flow__pane");
}

function nameUnder({ target }: MouseEvent, selector: string): string | undefined {
  const id = target instanceof Element ? target.closest(selector)?.getAttribute("data-id") : undefined;
  return id ? nameIn(id) : undefined;
}

export function onDoubleClick(event: MouseEvent): void {
  if (event.target instanceof Element && event.target.closest("input, button, .graph-pin")) {
    return;
  }
  const card = useScene.getState().cards.get(nameUnder(event, ".react-flow__node-card") ?? "");
  const comment = nameUnder(event, ".react-flow__node-comment");
  if (card?.inside) {
    enter(card);
  } else if ((card || comment !== undefined) && mayEdit()) {
    useLocal.setState({ renaming: card?.id, retitling: comment });
  } else if (isOnPane(event)) {
    perform(ADD, [event.clientX, event.clientY]);
  }
}

/** The right button also pans, so its menu waits until it is let go without having moved. */
export function onRightPress(press: PointerEvent): void {
  const at: Vec2 = [press.clientX, press.clientY];
  const node = nameUnder(press, ".react-flow__node-card");
  const comment = nameUnder(press, ".react-flow__node-comment");
  const link = nameUnder(press, ".react-flow__edge");
  const onRelease = (release: globalThis.PointerEvent): void => {
    if (Math.hypot(release.clientX - at[0], release.clientY - at[1]) > CLICK_PIXELS) {
      return;
    }
    if ((node ?? comment ?? link) === undefined) {
      perform(ADD, at);
      return;
    }
    if (node === undefined || !useWorkspace.getState().selection.includes(node)) {
      selectOnly({ nodes: node === undefined ? [] : [node], comment, link });
    }
    useLocal.setState({ popup: { kind: "menu", at } });
  };
  window.addEventListener("pointerup", onRelease, { once: true });
}
