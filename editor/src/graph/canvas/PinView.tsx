import { Handle, Position } from "@xyflow/react";
import type { PointerEvent, ReactElement } from "react";
import { useWorkspace } from "../../state/workspace";
import { selectOnly } from "../actions/selecting";
import { pullWire, useWireDrag } from "../actions/wires";
import { type Card, pinOffset } from "../model/card";
import { inWords, tintOf } from "../model/kinds";
import type { Pin } from "../model/pins";
import { refusalOf } from "../model/wiring";
import { flowId } from "./flow";

/** A click on an output shows that one in the world. */
function inspect(card: Card, pin: Pin): void {
  selectOnly({ nodes: [card.id] });
  const isOther = pin.role === "output" && pin !== card.outputs[0];
  useWorkspace.setState({ output: isOther ? pin.key : undefined, item: undefined });
}

export function PinView({ card, pin, labelled }: { card: Card; pin: Pin; labelled: boolean }): ReactElement {
  const isOutput = pin.role === "output";
  const fitness = useWireDrag(({ drag }) => {
    if (!drag || (drag.anchor.card.id === card.id && drag.anchor.pin.id === pin.id)) {
      return undefined;
    }
    return refusalOf(drag.anchor, { card, pin }) === undefined ? "fits" : "refuses";
  });
  const inspected = useWorkspace(({ selection, output }) => isOutput && output === pin.key && selection[0] === card.id);
  const onPointerDown = (event: PointerEvent): void => {
    if (event.button === 0 && pin.role !== "network") {
      pullWire({ card, pin }, event.nativeEvent, () => inspect(card, pin));
    }
  };
  const states = [pin.wired && "wired", pin.broken && "broken", pin.required && "needed", inspected && "inspected"];
  const className = `${isOutput ? "right" : "left"} tint-${tintOf(pin.holds ?? pin.carries)} ${states.filter(Boolean).join(" ")}`;
  const top = pinOffset(card, pin)[1];
  const title = `${pin.label}: ${inWords(pin.carries)}\n${pin.doc}`.trim();
  return (
    <>
      <Handle
        id={flowId("pin", pin.id)}
        type={isOutput ? "source" : "target"}
        position={isOutput ? Position.Right : Position.Left}
        isConnectable={false}
        isConnectableStart={false}
        className={`graph-pin ${pin.role} ${className}`}
        style={{ top }}
        role="img"
        aria-label={`${isOutput ? "Output" : "Input"} ${pin.label}${pin.broken ? ", broken" : ""}`}
        title={title}
        data-fitness={fitness}
        onPointerDown={onPointerDown}
      />
      {labelled && pin.role !== "term" && (
        <span className={`graph-pin-label ${className}`} style={{ top }} title={title} data-fitness={fitness}>
          {pin.label}
        </span>
      )}
    </>
  );
}
