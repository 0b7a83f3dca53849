// All that is drawn of a node. Its size follows from this alone, so that it can be laid out before it is drawn.

import type { NodeType, Vec2 } from "../../api/declarations";
import type { GraphNode } from "../../api/outline";
import { familyTint, type Tint, tintOf } from "./kinds";
import { inputPins, NETWORK_PIN, type NodesById, outputPins, type Pin, termPin } from "./pins";
import { summaryOf } from "./summary";

/** card.css has the same measures. */
export const CARD = { width: 184, title: 24, row: 17, margin: 3, foot: 38, note: 18, pin: 10 };
export const USUAL_SIZE: Vec2 = [CARD.width, 120];
const USUAL_ROWS = 3;

export interface Card {
  id: string;
  name: string;
  role: GraphNode["role"];
  /** Its type, or else its role. */
  caption: string;
  help: string;
  tint: Tint;
  summary: string;
  note: string;
  /** `sometimes` if that is up to an expression. */
  bypassed: "no" | "yes" | "sometimes";
  inside?: GraphNode["inside"];
  inputs: Pin[];
  outputs: Pin[];
  term?: Pin;
  /** The pins that are shown only when it is unfolded. */
  folded: Pin[];
  unfolded: boolean;
  hasFoot: boolean;
  size: Vec2;
}

export interface Surroundings {
  nodes: NodesById;
  usedOutputs: ReadonlySet<string>;
  isNetwork: boolean;
  unfolded: boolean;
}

/** Those that are in use, and as many of the others as there is room for. */
function usual(pins: Pin[], role: GraphNode["role"]): Pin[] {
  const isNeeded = (pin: Pin): boolean => pin.wired || pin.required;
  const room = (role === "layer" ? 1 : USUAL_ROWS) - pins.filter(isNeeded).length;
  const spare = pins.filter((pin) => !isNeeded(pin) && pin.role !== "setting").slice(0, Math.max(room, 0));
  return pins.filter((pin, index) => isNeeded(pin) || spare.includes(pin) || (index === 0 && pin.role === "output"));
}

export function cardOf(node: GraphNode, type: NodeType | undefined, around: Surroundings): Card {
  const allInputs = [...inputPins(node, type, around.nodes), ...(around.isNetwork ? [NETWORK_PIN] : [])];
  const allOutputs = outputPins(node, type, around.usedOutputs);
  const inputs = around.unfolded ? allInputs : usual(allInputs, node.role);
  const outputs = around.unfolded ? allOutputs : usual(allOutputs, node.role);
  const bypass = node.settings.find(({ key }) => key === "bypass")?.value ?? false;
  const hasFoot = node.role === "node" || node.role === "layer";
  const rows = Math.max(inputs.length, outputs.length, 1);
  const height = CARD.title + 2 * CARD.margin + rows * CARD.row + (hasFoot ? CARD.foot : 0);
  const ownTint = node.role === "layer" ? "table" : tintOf(node.outputs[0]?.carries ?? []);
  return {
    id: node.id,
    name: node.name,
    role: node.role,
    caption: node.role === "node" ? node.type : node.role,
    help: type?.summary ?? "",
    tint: type && !node.inside ? familyTint(type.family) : ownTint,
    summary: summaryOf(node, type),
    note: node.note,
    bypassed: bypass === true ? "yes" : bypass === false ? "no" : "sometimes",
    inside: node.inside,
    inputs,
    outputs,
    term: termPin(node, type),
    folded: [...allInputs.filter((pin) => !inputs.includes(pin)), ...allOutputs.filter((p) => !outputs.includes(p))],
    unfolded: around.unfolded,
    hasFoot,
    size: [CARD.width, height + (node.note ? CARD.note : 0)],
  };
}

/** Those that are shown. */
export function pinsOf(card: Card): Pin[] {
  return [...card.inputs, ...(card.term ? [card.term] : []), ...card.outputs];
}

/** The middle of a pin, from the card's corner. */
export function pinOffset(card: Card, pin: Pin): Vec2 {
  const isOutput = pin.role === "output";
  const below = Math.max(card.inputs.length, card.outputs.length, 1) + 0.3;
  const row =
    pin.role === "term" ? below : (isOutput ? card.outputs : card.inputs).findIndex(({ id }) => id === pin.id);
  return [isOutput ? CARD.width : 0, Math.round(CARD.title + CARD.margin + (Math.max(row, 0) + 0.5) * CARD.row)];
}
