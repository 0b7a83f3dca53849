import { MathUtils, Vector3 } from "three";
import { isTyping } from "../../ui/shortcuts";
import type { Rig } from "./Rig";

/** Right, forward and up. Keys go by their places, so they are the same on any layout. */
const KEYS = new Map([
  ["KeyW", new Vector3(0, 1, 0)],
  ["KeyS", new Vector3(0, -1, 0)],
  ["KeyD", new Vector3(1, 0, 0)],
  ["KeyA", new Vector3(-1, 0, 0)],
  ["KeyE", new Vector3(0, 0, 1)],
  ["KeyQ", new Vector3(0, 0, -1)],
]);
const HURRY = 4;
const LONGEST_STEP_SECONDS = 0.25;

interface Pilot {
  mayFly(): boolean;
  /** How far the eye is from the ground below. */
  clearance(): number;
  moved(): void;
  landed(): void;
}

/** Moves the camera while keys are held, the faster the higher it is. */
export class Flight {
  private readonly held = new Set<Vector3>();
  private pace = 1;
  private hurried = false;
  private last?: number;

  constructor(
    private readonly rig: Rig,
    private readonly pilot: Pilot,
  ) {
    // Before the shortcuts, which leave alone a key that has been taken.
    window.addEventListener("keydown", (event) => this.press(event), { capture: true });
    window.addEventListener("keyup", (event) => this.release(event));
    window.addEventListener("blur", () => this.held.clear());
  }

  changePace(factor: number): void {
    this.pace = MathUtils.clamp(this.pace * factor, 0.05, 50);
  }

  private press(event: KeyboardEvent): void {
    const way = KEYS.get(event.code);
    this.hurried = event.shiftKey;
    if (way && !event.ctrlKey && !event.metaKey && !isTyping(event) && this.pilot.mayFly()) {
      event.preventDefault();
      this.held.add(way);
      if (this.last === undefined) {
        this.last = performance.now();
        requestAnimationFrame(() => this.step());
      }
    }
  }

  private release(event: KeyboardEvent): void {
    const way = KEYS.get(event.code);
    this.hurried = event.shiftKey;
    if (way && this.held.has(way)) {
      this.advance();
      this.held.delete(way);
    }
  }

  private step(): void {
    if (this.held.size > 0 && this.pilot.mayFly()) {
      this.advance();
      requestAnimationFrame(() => this.step());
    } else {
      this.held.clear();
      this.last = undefined;
      this.pilot.landed();
    }
  }

  private advance(): void {
    const { rig } = this;
    const now = performance.now();
    const seconds = Math.min((now - (this.last ?? now)) / 1000, LONGEST_STEP_SECONDS);
    const metres = seconds * this.pace * (this.hurried ? HURRY : 1) * (4 + this.pilot.clearance());
    const way = [...this.held].reduce((sum, one) => sum.add(one), new Vector3()).setLength(metres);
    rig.target.addScaledVector(rig.right(), way.x).addScaledVector(rig.forward(), way.y).z += way.z;
    this.last = now;
    this.pilot.moved();
  }
}
