// Clicking a chain of walls, or dragging out a room.

import { Vector3 } from "three";
import { send } from "../../../state/editing";
import type { Pointer } from "../tool";
import { useWallChoices } from "./choices";
import { type Label, type Mode, metres, type Sketch } from "./mode";
import { band, dotMarks, pathMarks } from "./outlines";
import type { PlanView } from "./PlanView";
import { type Snapped, snapped } from "./snapping";
import { planDistance } from "./wallPlaces";

const SHORTEST = 0.05;

export class Drawing implements Mode {
  private corners: Vector3[] = [];
  private aim?: Snapped;
  private typed = "";

  constructor(
    private readonly view: PlanView,
    private readonly isRoom: boolean,
  ) {}

  down(pointer: Pointer): boolean {
    const starts = this.isRoom && this.corners.length === 0 && !pointer.event.shiftKey;
    if (starts) {
      this.click(pointer);
    }
    return starts && this.corners.length > 0;
  }

  move(pointer: Pointer): void {
    const place = this.view.placeOf(pointer);
    const chain = this.isRoom ? [] : this.corners;
    const { grid } = useWallChoices.getState();
    if (!place || pointer.event.ctrlKey || pointer.event.metaKey) {
      this.aim = place && { place, to: "grid" };
    } else {
      this.aim = snapped(place, { runs: this.view.runs(), chain, grid, reach: this.view.reachAt(place) });
    }
  }

  /** A press that has not spanned a room leaves its first corner, for a second click or a typed size. */
  up(pointer: Pointer): void {
    this.click(pointer);
  }

  click(pointer: Pointer): void {
    this.move(pointer);
    this.typed = "";
    this.place();
  }

  key(name: string): boolean {
    if (this.corners.length === 0) {
      return false;
    }
    if (name === "Enter") {
      this.typed || this.isRoom ? this.place() : this.finish(this.corners, false);
    } else if (name === "Backspace") {
      this.corners = this.typed ? this.corners : this.corners.slice(0, -1);
      this.typed = this.typed.slice(0, -1);
    } else if (/^[\d.,]$/.test(name) || (this.isRoom && /^[xX* ]$/.test(name))) {
      this.typed += name.replace(",", ".").replace(/[xX* ]/, "×");
    } else {
      return false;
    }
    return true;
  }

  leave(): void {
    this.aim = this.corners.length > 0 ? this.aim : undefined;
  }

  cancel(): void {
    this.corners = [];
    this.typed = "";
  }

  sketch(origin: Vector3): Sketch {
    const next = this.next();
    const [first] = this.corners;
    const path =
      first && next && this.isRoom ? [...this.rectangle(first, next), first] : [...this.corners, next ?? []].flat();
    const sides = path.slice(1).map((to, index) => ({ from: path[index] ?? to, to }));
    const long = sides.filter(({ from, to }) => planDistance(from, to) >= SHORTEST);
    const labels: Label[] = (this.isRoom ? long.slice(0, 2) : long).map(({ from, to }) => ({
      at: from.clone().lerp(to, 0.5),
      text: metres(planDistance(from, to)),
    }));
    const { thickness } = useWallChoices.getState();
    const isHeld = this.aim?.to === "corner" || this.aim?.to === "wall";
    return {
      marks: [
        ...pathMarks(
          long.map(({ from, to }) => band(from, to, thickness)),
          origin,
          "accent",
          1.5,
        ),
        ...dotMarks(this.corners, origin, "accent"),
        ...dotMarks(next ? [next] : [], origin, isHeld ? "good" : "accent", isHeld ? 14 : 10),
      ],
      labels: this.typed && next ? [...labels, { at: next, text: `${this.typed} m`, typed: true }] : labels,
    };
  }

  /** Where the next corner would be: at the pointer, or as far that way as has been typed. */
  private next(): Vector3 | undefined {
    const last = this.corners.at(-1);
    const [length = 0, depth] = this.typed.split("×").map(Number);
    if (!last || !this.aim || !(length > 0)) {
      return this.aim?.place;
    }
    const way = this.aim.place.clone().sub(last).setZ(0);
    const step = this.isRoom
      ? new Vector3(way.x < 0 ? -length : length, (way.y < 0 ? -1 : 1) * (depth || length), 0)
      : (way.lengthSq() > 0 ? way : new Vector3(1, 0, 0)).setLength(length);
    return this.grounded(step.add(last));
  }

  private grounded(place: Vector3): Vector3 {
    return place.setZ(this.view.context.cells.heightAt(place.x, place.y) ?? place.z);
  }

  private rectangle(a: Vector3, b: Vector3): Vector3[] {
    return [a, this.grounded(a.clone().setX(b.x)), b, this.grounded(a.clone().setY(b.y))];
  }

  private place(): void {
    const next = this.next();
    const [first, last] = [this.corners[0], this.corners.at(-1)];
    this.typed = "";
    if (!next || !first || !last) {
      this.corners = next ? [next] : this.corners;
    } else if (this.isRoom) {
      const isSpanned = Math.min(Math.abs(next.x - first.x), Math.abs(next.y - first.y)) >= SHORTEST;
      this.finish(isSpanned ? this.rectangle(first, next) : [], true);
    } else if (planDistance(next, last) < SHORTEST) {
      this.finish(this.corners, false);
    } else if (planDistance(next, first) < SHORTEST) {
      this.finish(this.corners, this.corners.length > 2);
    } else {
      this.corners.push(next);
    }
  }

  private finish(corners: Vector3[], closed: boolean): void {
    if (corners.length > 1) {
      const { thickness, height, roof } = useWallChoices.getState();
      const through = corners.map((corner) => corner.toArray());
      void send({ do: "draw_walls", through, closed, thickness, height, roof }).then(
        (answer) => answer && this.view.turnTo(answer.made[0]),
      );
      this.cancel();
    }
  }
}
