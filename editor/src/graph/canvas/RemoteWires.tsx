import { ViewportPortal } from "@xyflow/react";
import { memo, type ReactElement } from "react";
import { pinOffset, pinsOf } from "../model/card";
import { useLocal } from "../model/local";
import { useScene } from "../model/scene";

/** All the wires as one path of straight lines, for when there are too many in view for an element each. */
export const RemoteWires = memo(function RemoteWires(): ReactElement {
  const { cards, links, places } = useScene();
  const moved = useLocal((local) => local.movedNodes);
  const end = (node: string, id: string): string => {
    const card = cards.get(node);
    const pin = card && pinsOf(card).find((one) => one.id === id);
    const [left, top] = moved.get(node) ?? places.get(node) ?? [0, 0];
    const [x, y] = card && pin ? pinOffset(card, pin) : [0, 0];
    return `${left + x} ${top + y}`;
  };
  const lines = [...links.values()].map((link) => `M${end(link.from, link.output)}L${end(link.to.node, link.pin)}`);
  return (
    <ViewportPortal>
      <svg className="graph-remote-wires" aria-hidden="true">
        <path d={lines.join("")} />
      </svg>
    </ViewportPortal>
  );
});
