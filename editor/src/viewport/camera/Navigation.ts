import type { Vector2, Vector3 } from "three";
import { hasKeys } from "../../ui/shortcuts";
import type { Cells } from "../world/Cells";
import type { Picker } from "../world/Picker";
import type { Director } from "./Director";
import { type Drag, panning, turning } from "./drags";
import { Flight } from "./Flight";
import type { Rig } from "./Rig";

const [MIDDLE, RIGHT] = [1, 2];
const ZOOM_PER_PIXEL = 0.0015;
const PIXELS_PER_LINE = 33;

/** Which button and key moves the camera how. */
export class Navigation {
  private readonly flight: Flight;
  private drag?: Drag;
  private looking = false;

  constructor(
    canvas: HTMLElement,
    private readonly rig: Rig,
    private readonly director: Director,
    private readonly world: { cells: Cells; picker: Picker },
  ) {
    this.flight = new Flight(rig, {
      mayFly: () => {
        const panel = canvas.closest<HTMLElement>("[data-keys]");
        return this.looking || (rig.mode === "fly" && panel !== null && hasKeys(panel));
      },
      clearance: () => {
        const { x, y, z } = rig.eye();
        return Math.abs(z - (world.cells.heightAt(x, y) ?? 0));
      },
      moved: () => director.moved(),
      landed: () => this.rest(),
    });
  }

  begin(event: PointerEvent, pixel: Vector2): void {
    const { rig } = this;
    this.director.settle();
    if (rig.mode === "top" || event.shiftKey || (event.button === MIDDLE && !event.altKey)) {
      this.drag = panning(rig, pixel, this.placeAt(pixel));
    } else if (!event.altKey && (event.button === RIGHT || rig.mode === "fly")) {
      this.looking = true;
      this.drag = turning(rig, "eye");
    } else {
      this.drag = turning(rig, "target");
    }
  }

  move(from: Vector2, to: Vector2): void {
    this.drag?.(from, to);
    if (!this.looking) {
      this.director.clearGround();
    }
    this.director.moved();
  }

  end(dragged: boolean): void {
    this.drag = undefined;
    this.looking = false;
    if (dragged) {
      this.rest();
    }
  }

  wheel(event: WheelEvent, pixel: Vector2): void {
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
    const factor = Math.exp(ZOOM_PER_PIXEL * pixels);
    if (this.looking || this.rig.mode === "fly") {
      this.flight.changePace(1 / factor);
      return;
    }
    this.rig.zoom(factor, this.placeAt(pixel));
    this.director.clearGround();
    this.rest();
  }

  private rest(): void {
    this.director.settle();
    this.director.moved();
  }

  /** In the sky, or at the horizon, it is as far away as the target. */
  private placeAt(pixel: Vector2): Vector3 {
    const { rig } = this;
    const ray = rig.ray(pixel);
    const hit = this.world.picker.pick(ray);
    const isNear = hit && (hit.kind !== "floor" || hit.place.distanceTo(rig.target) < 10 * rig.distance);
    return isNear ? hit.place : ray.closestPointToPoint(rig.target, rig.eye());
  }
}
