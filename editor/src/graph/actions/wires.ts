// Dragging a wire from a pin, or off one.

import { create } from "zustand";
import type { Vec2 } from "../../api/declarations";
import { toast } from "../../state/toasts";
import { panBy, screenBox, toCanvas } from "../canvas/camera";
import { boxAt, holds } from "../model/geometry";
import { type Link, reached } from "../model/links";
import { type Loose, useLocal } from "../model/local";
import { wireEnd } from "../model/pins";
import { useScene } from "../model/scene";
import { type Anchor, type End, inOrder, type Landing, landingAt } from "../model/wiring";
import { disconnect } from "./nodes";
import { edit, inOneStep, mayEdit } from "./sending";

export interface WireDrag {
  anchor: Anchor;
  /** The wire that was pulled off its input. */
  lifted?: Link;
  /** On the canvas. */
  tip: Vec2;
  landing?: Landing;
  adds: boolean;
}

export const useWireDrag = create<{ drag?: WireDrag }>(() => ({}));

const LEAST_PIXELS = 4;
const EDGE = { width: 16, speed: 12 };

/** Pulling at a wired input lifts its last wire. A name in an expression cannot be left empty, so it stays. */
function pickUp(pressed: End, adds: boolean): Pick<WireDrag, "anchor" | "lifted"> {
  const { cards, links } = useScene.getState();
  const lifted = [...links.values()].findLast(
    ({ to, pin, role }) => !adds && role === "wire" && to.node === pressed.card.id && pin === pressed.pin.id,
  );
  const card = lifted && cards.get(lifted.from);
  const pin = card?.outputs.find(({ key }) => key === lifted?.output);
  const end = card && pin ? { card, pin } : pressed;
  const barred = reached(links.values(), end.card.id, end.pin.role === "output" ? "upstream" : "downstream");
  return { anchor: { ...end, barred }, lifted };
}

async function connect({ anchor, lifted, adds }: WireDrag, other: End): Promise<void> {
  const [from, to] = inOrder(anchor, other);
  const wire = { from: from.card.id, output: from.pin.key, to: wireEnd(to.card.id, to.pin), add: adds };
  if (!lifted) {
    await edit({ do: "connect", ...wire });
  } else if (lifted.to.node !== to.card.id || lifted.pin !== to.pin.id) {
    await inOneStep(
      async (gesture) =>
        (await disconnect(lifted, gesture)) && (await edit({ do: "connect", ...wire, gesture })) !== undefined,
    );
  }
}

async function drop(drag: WireDrag, at: Vec2): Promise<void> {
  const { anchor, lifted, landing } = drag;
  if (landing?.refusal) {
    toast(`${landing.refusal}.`, "error");
  } else if (landing?.pin) {
    await connect(drag, { card: landing.card, pin: landing.pin });
  } else if (!landing && lifted) {
    await disconnect(lifted);
  } else if (!landing && holds(screenBox(), boxAt(at, [0, 0]))) {
    const { card, pin } = anchor;
    const end = pin.role === "output" ? { from: { node: card.id, output: pin.key } } : { to: wireEnd(card.id, pin) };
    useLocal.setState({ popup: { kind: "add", at, loose: { ...end, carries: pin.carries } satisfies Loose } });
  }
}

function panAtEdge(at: Vec2): boolean {
  const { x, y, width, height } = screenBox();
  const push = (from: number, length: number): number =>
    from < EDGE.width ? EDGE.speed : from > length - EDGE.width ? -EDGE.speed : 0;
  const shift: Vec2 = [push(at[0] - x, width), push(at[1] - y, height)];
  const moves = shift.some((part) => part !== 0);
  if (moves) {
    panBy(shift);
  }
  return moves;
}

/** Follows the pointer from a press on a pin. If it does not move, that is a click. */
export function pullWire(pressed: End, press: PointerEvent, onClick: () => void): void {
  const listening = new AbortController();
  let latest = press;
  let held: Pick<WireDrag, "anchor" | "lifted"> | undefined;
  const pointer = (): Vec2 => [latest.clientX, latest.clientY];
  const follow = (): WireDrag | undefined => {
    const tip = toCanvas(pointer());
    const landing = held && landingAt(useScene.getState(), held.anchor, tip);
    const drag = held && { ...held, tip, landing, adds: latest.shiftKey };
    useWireDrag.setState({ drag });
    return drag;
  };
  const scroll = (): void => {
    if (!listening.signal.aborted) {
      if (panAtEdge(pointer())) {
        follow();
      }
      requestAnimationFrame(scroll);
    }
  };
  const stop = (): void => {
    listening.abort();
    useWireDrag.setState({ drag: undefined });
  };
  const onMove = (event: PointerEvent): void => {
    latest = event;
    if (!held && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >= LEAST_PIXELS) {
      held = mayEdit() ? pickUp(pressed, press.shiftKey) : undefined;
      (held ? scroll : stop)();
    }
    follow();
  };
  const onUp = (event: PointerEvent): void => {
    latest = event;
    const drag = follow();
    stop();
    void (drag ? drop(drag, pointer()) : onClick());
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key === "Escape") {
      event.preventDefault();
      stop();
    }
  };
  window.addEventListener("pointermove", onMove, listening);
  window.addEventListener("pointerup", onUp, listening);
  window.addEventListener("pointercancel", stop, listening);
  window.addEventListener("keydown", onKey, { signal: listening.signal, capture: true });
}
