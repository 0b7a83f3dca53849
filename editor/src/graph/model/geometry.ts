// Rectangles on the canvas, where y runs down.

import type { Vec2 } from "../../api/declarations";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export function boxAt([x, y]: Vec2, [width, height]: Vec2): Box {
  return { x, y, width, height };
}

export function centerOf(box: Box): Vec2 {
  return [box.x + box.width / 2, box.y + box.height / 2];
}

export function grown(box: Box, margin: number): Box {
  return { x: box.x - margin, y: box.y - margin, width: box.width + 2 * margin, height: box.height + 2 * margin };
}

export function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function holds(outer: Box, inner: Box): boolean {
  return (
    outer.x <= inner.x &&
    outer.y <= inner.y &&
    inner.x + inner.width <= outer.x + outer.width &&
    inner.y + inner.height <= outer.y + outer.height
  );
}

export function boundsOf(boxes: Box[]): Box | undefined {
  if (boxes.length === 0) {
    return undefined;
  }
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  return {
    x,
    y,
    width: Math.max(...boxes.map((box) => box.x + box.width)) - x,
    height: Math.max(...boxes.map((box) => box.y + box.height)) - y,
  };
}

const CLEARANCE = 20;
const STEP = 20;

/** The corner nearest to that of `wanted` at which it is clear of all that is `taken`. */
export function freeSpot(wanted: Box, taken: Box[]): Vec2 {
  const [x, y] = [Math.round(wanted.x), Math.round(wanted.y)];
  for (let reach = 0; ; reach = 2 * reach + 8) {
    const near = taken.filter((box) => overlap(box, grown(wanted, reach * STEP + CLEARANCE + 1)));
    const steps = Array.from({ length: 2 * reach + 1 }, (_, index) => (reach - index) * STEP);
    const free = steps
      .flatMap((across) => steps.map((down): Vec2 => [across, down]))
      .sort((a, b) => Math.hypot(...a) - Math.hypot(...b))
      .find(([across, down]) => {
        const room = grown({ ...wanted, x: x + across, y: y + down }, CLEARANCE);
        return !near.some((box) => overlap(box, room));
      });
    if (free) {
      return [x + free[0], y + free[1]];
    }
  }
}
