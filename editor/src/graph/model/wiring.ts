// Where a wire that is being dragged may end. The server has the last word.

import type { Vec2 } from "../../api/declarations";
import { CARD, type Card, pinOffset, pinsOf } from "./card";
import { fit, inWords } from "./kinds";
import type { Pin } from "./pins";
import type { Scene } from "./scene";

export interface End {
  card: Card;
  pin: Pin;
}

/** The end that stays, and the nodes at which the other would close a cycle. */
export interface Anchor extends End {
  barred: ReadonlySet<string>;
}

export interface Landing {
  card: Card;
  pin?: Pin;
  refusal?: string;
}

/** The output first. */
export function inOrder(a: End, b: End): [End, End] {
  return a.pin.role === "output" ? [a, b] : [b, a];
}

/** Why those two cannot be wired, if they cannot. */
export function refusalOf(anchor: Anchor, other: End): string | undefined {
  const [from, to] = inOrder(anchor, other);
  if (from.pin.role !== "output" || to.pin.role === "output") {
    return "A wire runs from an output to an input";
  }
  if (to.pin.role === "network") {
    return "A layer names its network in its own settings";
  }
  if (!fit(from.pin.carries, to.pin.carries)) {
    return `${to.pin.label} takes ${inWords(to.pin.carries)}, not ${inWords(from.pin.carries)}`;
  }
  return anchor.barred.has(other.card.id)
    ? `That would be a cycle: ${to.card.name} feeds ${from.card.name}`
    : undefined;
}

const PIN_REACH = 14;

/** A pin's half of its row is as good as the pin. */
function pinAt(card: Card, [x, y]: Vec2, wantsOutput: boolean): Pin | undefined {
  return pinsOf(card).find((pin) => {
    const [pinX, pinY] = pinOffset(card, pin);
    const reach = (pin.role === "output") === wantsOutput ? CARD.width / 2 : PIN_REACH;
    return Math.abs(y - pinY) <= CARD.row / 2 && Math.abs(x - pinX) <= reach;
  });
}

/** Anywhere else on a node stands for its first pin that fits, and is free. */
function landingOnBody(anchor: Anchor, card: Card): Landing {
  const wantsOutput = anchor.pin.role !== "output";
  const fitting = [...pinsOf(card), ...card.folded].filter(
    (pin) => (pin.role === "output") === wantsOutput && pin.role !== "network" && fit(pin.carries, anchor.pin.carries),
  );
  const pin =
    fitting.find(({ role, wired }) => role === "output" || role === "term" || (role === "input" && !wired)) ??
    fitting.find(({ role }) => role === "input");
  if (pin) {
    return { card, pin, refusal: refusalOf(anchor, { card, pin }) };
  }
  const kinds = inWords(anchor.pin.carries);
  const lack = `${card.name} has no ${wantsOutput ? "output that gives" : "input that takes"} ${kinds}`;
  return { card, refusal: fitting.length > 0 ? "Drop it on a pin; E shows all of a node's pins" : lack };
}

/** Nothing, over empty canvas. */
export function landingAt(scene: Scene, anchor: Anchor, at: Vec2): Landing | undefined {
  const topFirst = [...scene.cards.values()].reverse().sort((a, b) => Number(b.unfolded) - Number(a.unfolded));
  for (const card of topFirst) {
    const [left, top] = scene.places.get(card.id) ?? [0, 0];
    const [x, y] = [at[0] - left, at[1] - top];
    if (x >= -PIN_REACH && x <= card.size[0] + PIN_REACH && y >= 0 && y <= card.size[1]) {
      if (card.id === anchor.card.id) {
        return { card, refusal: "" };
      }
      const pin = pinAt(card, [x, y], anchor.pin.role !== "output");
      return pin ? { card, pin, refusal: refusalOf(anchor, { card, pin }) } : landingOnBody(anchor, card);
    }
  }
  return undefined;
}
