import { getBezierPath, Position, useViewport } from "@xyflow/react";
import type { ReactElement } from "react";
import type { Vec2 } from "../../api/declarations";
import { useWireDrag, type WireDrag } from "../actions/wires";
import { pinOffset } from "../model/card";
import { tintOf } from "../model/kinds";
import { useScene } from "../model/scene";
import { type End, inOrder } from "../model/wiring";

function placeOf({ card, pin }: End): Vec2 {
  const [left, top] = useScene.getState().places.get(card.id) ?? [0, 0];
  const [x, y] = pinOffset(card, pin);
  return [left + x, top + y];
}

/** What letting go would do. */
function outcomeOf({ anchor, landing, lifted, adds }: WireDrag): string | undefined {
  if (!landing) {
    return lifted ? "Remove the wire" : "Add a node";
  }
  if (landing.refusal !== undefined || !landing.pin) {
    return landing.refusal;
  }
  const [from, to] = inOrder(anchor, { card: landing.card, pin: landing.pin });
  if (to.pin.role === "term") {
    return `Add @${from.card.name} to ${to.pin.key}`;
  }
  if (to.pin.role === "input" && to.pin.wired && !(lifted?.to.node === to.card.id && lifted.pin === to.pin.id)) {
    return adds ? `Add to ${to.pin.label}` : `Replace ${to.pin.label}, or hold Shift to add`;
  }
  return `${from.pin.label} to ${to.pin.label}`;
}

function Line({ drag }: { drag: WireDrag }): ReactElement {
  const { x, y, zoom } = useViewport();
  const { anchor, landing, tip } = drag;
  const loose = landing?.pin && !landing.refusal ? placeOf({ card: landing.card, pin: landing.pin }) : tip;
  const [from, to] = anchor.pin.role === "output" ? [placeOf(anchor), loose] : [loose, placeOf(anchor)];
  const [path] = getBezierPath({
    sourceX: from[0],
    sourceY: from[1],
    sourcePosition: Position.Right,
    targetX: to[0],
    targetY: to[1],
    targetPosition: Position.Left,
  });
  const outcome = outcomeOf(drag);
  return (
    <div className={`graph-dragged tint-${tintOf(anchor.pin.carries)} ${landing?.refusal ? "refused" : ""}`}>
      <svg aria-hidden="true">
        <path d={path} transform={`translate(${x} ${y}) scale(${zoom})`} />
      </svg>
      {outcome && (
        <div className="floating" role="tooltip" style={{ left: tip[0] * zoom + x, top: tip[1] * zoom + y }}>
          {outcome}
        </div>
      )}
    </div>
  );
}

export function DraggedWire(): ReactElement | null {
  const drag = useWireDrag((held) => held.drag);
  return drag ? <Line drag={drag} /> : null;
}
