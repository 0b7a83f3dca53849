// What part of the canvas is in view.

import type { ReactFlowInstance, Viewport } from "@xyflow/react";
import type { Vec2 } from "../../api/declarations";
import { type Box, boundsOf, boxAt, centerOf, grown, holds } from "../model/geometry";

export const LEAST_ZOOM = 0.02;
/** Below this, nodes show only their names. */
export const DETAIL_ZOOM = 0.45;
const READABLE_ZOOM = 0.8;
const MARGIN = 24;

type Lens = Pick<ReactFlowInstance, "getViewport" | "setViewport">;

let element: HTMLElement | undefined;
let lens: Lens | undefined;
let pointer: Vec2 | undefined;

/** What is in the middle stays there when the canvas changes its width. Returns what ends that. */
export function mountCamera(canvas: HTMLElement, flow: Lens): () => void {
  element = canvas;
  lens = flow;
  let width = canvas.clientWidth;
  const observer = new ResizeObserver(() => {
    if (canvas.clientWidth > 0 && canvas.clientWidth !== width) {
      panBy([(canvas.clientWidth - width) / 2, 0]);
      width = canvas.clientWidth;
    }
  });
  observer.observe(canvas);
  return () => observer.disconnect();
}

export function notePointer(at: Vec2 | undefined): void {
  pointer = at;
}

/** The canvas's place on the screen. */
export function screenBox(): Box {
  const { x, y, width, height } = element?.getBoundingClientRect() ?? new DOMRect();
  return { x, y, width, height };
}

/** On the screen: the pointer if it is over the canvas, or else the middle of that. */
export function pointerOrMiddle(): Vec2 {
  return pointer && holds(screenBox(), boxAt(pointer, [0, 0])) ? pointer : centerOf(screenBox());
}

function viewport(): Viewport {
  return lens?.getViewport() ?? { x: 0, y: 0, zoom: 1 };
}

export function toCanvas(at: Vec2): Vec2 {
  const { x, y, zoom } = viewport();
  const screen = screenBox();
  return [(at[0] - screen.x - x) / zoom, (at[1] - screen.y - y) / zoom];
}

export function panBy([across, down]: Vec2): void {
  const { x, y, zoom } = viewport();
  void lens?.setViewport({ x: x + across, y: y + down, zoom });
}

function fitted(box: Box, [width, height]: Vec2): Viewport {
  const fitting = Math.min((width - 2 * MARGIN) / box.width, (height - 2 * MARGIN) / box.height);
  const zoom = Math.max(Math.min(fitting, 1), LEAST_ZOOM);
  const [x, y] = centerOf(box);
  return { x: Math.round(width / 2 - x * zoom), y: Math.round(height / 2 - y * zoom), zoom };
}

export function frame(boxes: Box[]): void {
  const bounds = boundsOf(boxes);
  const { width, height } = screenBox();
  if (bounds) {
    void lens?.setViewport(fitted(bounds, [width, height]));
  }
}

/** Pans no further than is needed to show them. */
export function reveal(boxes: Box[]): void {
  const bounds = boundsOf(boxes);
  if (!bounds) {
    return;
  }
  const { x, y, zoom } = viewport();
  const { width, height } = screenBox();
  const box = grown(boxAt([bounds.x * zoom + x, bounds.y * zoom + y], [bounds.width * zoom, bounds.height * zoom]), 8);
  if (box.width > width || box.height > height) {
    frame(boxes);
    return;
  }
  const shift = (start: number, length: number, room: number): number =>
    Math.max(-start, 0) + Math.min(room - start - length, 0);
  panBy([shift(box.x, box.width, width), shift(box.y, box.height, height)]);
}

/** The most boxes that one window of that size can hold whole. Of equals, it is the leftmost. */
function fullest(boxes: Box[], room: Vec2): Box[] {
  let best: Box[] = [];
  for (const left of [...new Set(boxes.map(({ x }) => x))].sort((a, b) => a - b)) {
    const strip = boxes.filter(({ x, width }) => x >= left && x + width <= left + room[0]);
    for (const { y } of strip) {
      const window = boxAt([left, y], room);
      const held = strip.filter((box) => holds(window, box));
      best = held.length > best.length ? held : best;
    }
  }
  return best;
}

/** All of the graph if it can then be read, or else its fullest part. */
export function firstView(boxes: Box[], size: Vec2): Viewport {
  const bounds = boundsOf(boxes);
  const whole = bounds ? fitted(bounds, size) : { x: 0, y: 0, zoom: 1 };
  if (!bounds || whole.zoom >= READABLE_ZOOM - 0.1) {
    return whole;
  }
  const zoom = READABLE_ZOOM;
  const part = fullest(boxes, [(size[0] - MARGIN) / zoom, (size[1] - MARGIN) / zoom]);
  const [x, y] = centerOf(boundsOf(part) ?? boxes[0] ?? bounds);
  return { x: Math.round(size[0] / 2 - x * zoom), y: Math.round(size[1] / 2 - y * zoom), zoom };
}
