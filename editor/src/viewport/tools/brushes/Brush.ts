import type { Vector3 } from "three";
import type { StoreApi } from "zustand";
import type { Vec2 } from "../../../api/declarations";
import { circle, dots, empty, lines, onGround, themeColor } from "../../draw/marks";
import type { Hit } from "../../world/Picker";
import type { Pointer, Tool, ToolContext } from "../tool";
import { type Aim, Stroke, type Touch } from "./Stroke";
import { type Tip, useStroke } from "./settings";
import { Trail } from "./Trail";

export interface Held {
  smooths: boolean;
  inverts: boolean;
}

/** What tells sculpting from painting. */
export interface Craft {
  settings: Pick<StoreApi<Tip>, "getState" | "subscribe">;
  /** Whether it goes on working while the pointer is held still. */
  repeats: boolean;
  touch(held: Held): Touch;
  /** Nothing if there is nothing to brush. */
  aim(hit: Hit): Aim | undefined;
  /** After a stroke that was kept. */
  review?(places: Vec2[]): void;
}

const REPEAT_MILLISECONDS = 60;
/** So that a pause within a stroke leaves no lump. */
const STILL_TICKS_BEFORE_REPEATS = 5;
const STRENGTH_OF_A_REPEAT = 0.3;

/** Of theme.css. */
function colorOf({ kind, value }: Touch): string {
  const takesAway = kind === "lower" || kind === "erase" || (kind === "paint" && value === 0);
  return kind === "smooth" ? "points" : takesAway ? "error" : "accent";
}

/** A ring on the ground, and the strokes that are made with it. */
export class Brush implements Tool {
  private readonly stop = new AbortController();
  private held: Held = { smooths: false, inverts: false };
  private place?: Vector3;
  private drag?: { stroke: Stroke; trail: Trail; timer?: number; stillTicks: number };

  constructor(
    private readonly context: ToolContext,
    private readonly craft: Craft,
  ) {
    const { signal } = this.stop;
    window.addEventListener("keydown", (event) => this.key(event), { signal });
    window.addEventListener("keyup", (event) => this.key(event), { signal });
    signal.addEventListener(
      "abort",
      craft.settings.subscribe(() => this.redraw()),
    );
  }

  down(pointer: Pointer): boolean {
    const hit = pointer.pick(["ground"]);
    const aim = hit && this.craft.aim(hit);
    if (!hit || !aim) {
      return false;
    }
    this.note(pointer.event);
    useStroke.setState({ underWay: true, warnings: [] });
    const trail = new Trail(hit.place, this.context.cells.grids());
    const timer = this.craft.repeats ? window.setInterval(() => this.repeat(), REPEAT_MILLISECONDS) : undefined;
    this.drag = { stroke: new Stroke(aim), trail, timer, stillTicks: 0 };
    this.drag.stroke.add(this.craft.touch(this.held), trail.places);
    return true;
  }

  move(pointer: Pointer): void {
    this.note(pointer.event);
    if (this.drag) {
      const touch = this.craft.touch(this.held);
      const dabs = this.drag.trail.leadTo(pointer.ray, this.craft.settings.getState().radius);
      this.drag.stroke.add(touch, dabs);
      this.drag.stillTicks = dabs.length > 0 ? 0 : this.drag.stillTicks;
    }
    this.place = this.drag?.trail.place ?? pointer.pick(["ground"])?.place;
    this.redraw();
  }

  up(): void {
    this.finish("end");
  }

  cancel(): void {
    this.finish("cancel");
  }

  leave(): void {
    this.place = undefined;
    this.redraw();
  }

  groundChanged(): void {
    this.mark();
  }

  dispose(): void {
    this.stop.abort();
    useStroke.setState({ warnings: [] });
  }

  private finish(way: "end" | "cancel"): void {
    const { drag } = this;
    this.drag = undefined;
    if (drag) {
      clearInterval(drag.timer);
      drag.stroke[way]();
      void drag.stroke.done.then((isKept) => {
        useStroke.setState({ underWay: this.drag !== undefined });
        if (isKept && !this.stop.signal.aborted) {
          this.craft.review?.(drag.trail.places);
        }
      });
    }
  }

  /** Not while dabs wait, or a slow world would go on rising after the button is let go. */
  private repeat(): void {
    const { drag } = this;
    if (drag && !drag.stroke.isBehind && ++drag.stillTicks > STILL_TICKS_BEFORE_REPEATS) {
      const touch = this.craft.touch(this.held);
      const strength = (touch.strength ?? 1) * STRENGTH_OF_A_REPEAT;
      drag.stroke.add({ ...touch, strength }, [[drag.trail.place.x, drag.trail.place.y]]);
    }
  }

  private note({ shiftKey, ctrlKey, metaKey }: KeyboardEvent | PointerEvent): void {
    this.held = { smooths: shiftKey, inverts: ctrlKey || metaKey };
  }

  private key(event: KeyboardEvent): void {
    const before = this.held;
    this.note(event);
    // With Shift or Ctrl, it is no shortcut of the viewport's.
    if (event.key === "Escape") {
      this.cancel();
    }
    if (this.place && (before.smooths !== this.held.smooths || before.inverts !== this.held.inverts)) {
      this.redraw();
    }
  }

  private redraw(): void {
    this.mark();
    this.context.redraw();
  }

  private mark(): void {
    const { marks, cells } = this.context;
    empty(marks);
    if (!this.place) {
      return;
    }
    const touch = this.craft.touch(this.held);
    const { radius = 1, falloff = 0 } = touch;
    const color = themeColor(colorOf(touch));
    const { x, y, z } = this.place;
    const origin = marks.position.set(x, y, cells.heightAt(x, y) ?? z);
    const ring = (metres: number): number[][] => [onGround(circle(metres), origin, cells.heightAt)];
    marks.add(lines(ring(radius), color, 2), dots([0, 0, 0], color, 6));
    if (falloff > 0 && falloff < 1) {
      marks.add(lines(ring(radius * (1 - falloff)), color, 1));
    }
  }
}
