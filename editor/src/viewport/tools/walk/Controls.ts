// The walker's keys and mouse.

import { Vector2 } from "three";
import { takeKeys, viewportHost } from "../walls/host";

/** Keys go by their places, so they are the same on any layout. */
const HELD = [
  "KeyW",
  "KeyA",
  "KeyS",
  "KeyD",
  "ArrowLeft",
  "ArrowRight",
  "ArrowUp",
  "ArrowDown",
  "ShiftLeft",
  "ShiftRight",
];
const DEGREES_PER_PIXEL = { locked: 0.12, dragged: 0.2 };
const CLICK_PIXELS = 4;

export interface Controlled {
  /** Called before what is held changes, with the time of that. */
  advance(time: number): void;
  look(right: number, down: number): void;
  /** Says whether it has used the key. */
  act(event: KeyboardEvent): boolean;
  noteLock(locked: boolean): void;
}

export class Controls {
  private readonly held = new Set<string>();
  private readonly canvas = viewportHost()?.querySelector("canvas");
  private press?: { start: Vector2; last: Vector2 };

  constructor(
    private readonly walker: Controlled,
    signal: AbortSignal,
  ) {
    takeKeys((event) => (HELD.includes(event.code) ? this.hold(event, true) : walker.act(event)), signal);
    window.addEventListener("keyup", (event) => this.hold(event, false), { capture: true, signal });
    window.addEventListener("blur", () => this.held.clear(), { signal });
    document.addEventListener("pointerlockchange", () => walker.noteLock(this.isLocked()), { signal });
    // Before the camera's own, which must not move it.
    const first = { capture: true, signal };
    viewportHost()?.addEventListener("pointerdown", (event) => this.isOnPicture(event) && this.down(event), first);
    viewportHost()?.addEventListener("pointermove", (event) => this.isOnPicture(event) && this.move(event), first);
    viewportHost()?.addEventListener("pointerup", (event) => this.isOnPicture(event) && this.up(event), first);
    viewportHost()?.addEventListener("wheel", (event) => this.isOnPicture(event), { ...first, passive: true });
    signal.addEventListener("abort", () => this.unlock());
  }

  /** 1, 0 or -1. */
  axis(plus: string, minus: string): number {
    return Number(this.held.has(plus)) - Number(this.held.has(minus));
  }

  runs(): boolean {
    return this.held.has("ShiftLeft") || this.held.has("ShiftRight");
  }

  isLocked(): boolean {
    return document.pointerLockElement === this.canvas;
  }

  unlock(): void {
    if (this.isLocked()) {
      document.exitPointerLock();
    }
  }

  private isOnPicture(event: Event): boolean {
    if (event.target === this.canvas) {
      event.stopPropagation();
    }
    return event.target === this.canvas;
  }

  private hold(event: KeyboardEvent, isDown: boolean): boolean {
    this.walker.advance(event.timeStamp);
    isDown ? this.held.add(event.code) : this.held.delete(event.code);
    return true;
  }

  private down(event: PointerEvent): void {
    if (!this.isLocked()) {
      const start = new Vector2(event.clientX, event.clientY);
      this.press = { start, last: start };
      this.canvas?.setPointerCapture(event.pointerId);
    }
  }

  private move(event: PointerEvent): void {
    const { locked, dragged } = DEGREES_PER_PIXEL;
    if (this.isLocked()) {
      this.walker.look(locked * event.movementX, locked * event.movementY);
    } else if (this.press && event.buttons !== 0) {
      const { x, y } = this.press.last;
      this.press.last = new Vector2(event.clientX, event.clientY);
      this.walker.look(dragged * (event.clientX - x), dragged * (event.clientY - y));
    }
  }

  private up(event: PointerEvent): void {
    if (event.button === 0 && this.press && this.press.start.distanceTo(this.press.last) < CLICK_PIXELS) {
      // Where the browser refuses, dragging and the arrow keys still turn the view.
      Promise.resolve(this.canvas?.requestPointerLock()).catch(() => undefined);
    }
    this.press = undefined;
  }
}
