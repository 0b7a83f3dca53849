// What the pointer and the keys do to a slider.

import type { KeyboardEvent, PointerEvent } from "react";
import type { Binding } from "./binding";
import { follow } from "./dragging";
import { clamp, type Scale } from "./scale";
import type { Spec } from "./spec";

export interface Slide {
  spec: Spec;
  scale: Scale;
  binding: Binding;
  /** The value, or what stands for it if there is none. */
  from: number;
  /** Asks for the text field, perhaps with its first letter. */
  type: (typed?: string) => void;
}

const FINE = 0.1;
const KEY_STEPS = new Map([
  ["ArrowRight", 1],
  ["ArrowUp", 1],
  ["ArrowLeft", -1],
  ["ArrowDown", -1],
  ["PageUp", 10],
  ["PageDown", -10],
]);
const PIXELS_A_STEP = 2;

export function onPress(press: PointerEvent<HTMLElement>, { spec, scale, binding, from, type }: Slide): void {
  let [lastX, pixels, last] = [press.clientX, 0, binding.value];
  const move = ({ clientX, shiftKey }: MouseEvent): void => {
    const grain = shiftKey ? FINE : 1;
    const further = pixels + (clientX - lastX) * grain;
    const next = scale.moved(from, further, grain);
    // Travel beyond a limit is not counted, so that turning back answers at once.
    pixels = next === last && next === (further > pixels ? spec.max : spec.min) ? pixels : further;
    lastX = clientX;
    if (next !== last) {
      last = next;
      binding.drag(next);
    }
  };
  follow(press, { move, end: binding.end, cancel: binding.cancel, click: () => type() });
}

/** A key that is held is one gesture, like a drag. */
export function onKeyDown(event: KeyboardEvent, { spec, scale, binding, from, type }: Slide): void {
  const steps = KEY_STEPS.get(event.key);
  const grain = event.shiftKey ? FINE : 1;
  if (event.ctrlKey || event.metaKey || event.altKey) {
    return;
  }
  if (steps !== undefined && spec.kind === "integer") {
    binding.drag(clamp(from + steps, spec.min ?? -Infinity, spec.max ?? Infinity));
  } else if (steps !== undefined) {
    binding.drag(scale.moved(from, steps * PIXELS_A_STEP * grain, grain));
  } else if (event.key === "Enter" || /^[\d.$@(-]$/.test(event.key)) {
    type(event.key === "Enter" ? undefined : event.key);
  } else {
    return;
  }
  event.preventDefault();
}

export function onKeyUp(event: KeyboardEvent, { binding }: Slide): void {
  if (KEY_STEPS.has(event.key)) {
    binding.end();
  }
}
