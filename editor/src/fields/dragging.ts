import type { PointerEvent as ReactPointerEvent } from "react";

export interface Drag {
  /** Called once the pointer has moved more than a click does. */
  move: (event: PointerEvent) => void;
  end: () => void;
  cancel: () => void;
  click?: () => void;
}

const CLICK_PIXELS = 3;

/** Follows a press of the first button until it is released, or Escape is pressed. */
export function follow(press: ReactPointerEvent<HTMLElement>, drag: Drag): void {
  if (press.button !== 0) {
    return;
  }
  press.currentTarget.setPointerCapture(press.pointerId);
  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  let moved = false;
  const finish = (how?: () => void): void => {
    stop.abort();
    how?.();
  };
  const onMove = (event: PointerEvent): void => {
    moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > CLICK_PIXELS;
    if (moved) {
      drag.move(event);
    }
  };
  const onKey = (event: KeyboardEvent): void => {
    // No other key may act in the middle of a gesture.
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Escape") {
      finish(drag.cancel);
    }
  };
  window.addEventListener("pointermove", onMove, options);
  window.addEventListener("pointerup", () => finish(moved ? drag.end : drag.click), options);
  window.addEventListener("pointercancel", () => finish(drag.cancel), options);
  window.addEventListener("keydown", onKey, options);
}
