import { Vector2 } from "three";
import type { Navigation } from "../camera/Navigation";
import { empty } from "../draw/marks";
import { useReadout } from "../readout";
import type { Picker } from "../world/Picker";
import type { Aim, Pointer, Tool, ToolContext } from "./tool";
import { useTool } from "./tools";

const CLICK_PIXELS = 4;

interface Press {
  owner: "tool" | "camera";
  last: Vector2;
  dragged: boolean;
  mayClick: boolean;
}

/** Holds the chosen tool, and gives each press of the pointer to it or to the camera. */
export class Hand {
  tool: Tool;
  private press?: Press;

  constructor(
    private readonly canvas: HTMLElement,
    private readonly context: ToolContext,
    private readonly navigation: Navigation,
    private readonly picker: Picker,
  ) {
    this.tool = useTool.getState().tool.take(context);
    useTool.subscribe(({ tool }, before) => {
      if (tool !== before.tool) {
        this.cancel();
        this.tool.dispose?.();
        empty(context.marks);
        context.marks.position.set(0, 0, 0);
        this.tool = tool.take(context);
        context.redraw();
      }
    });
    canvas.addEventListener("pointerdown", (event) => this.down(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.up(event));
    canvas.addEventListener("lostpointercapture", () => this.breakOff());
    canvas.addEventListener("pointerleave", () => this.leave());
    canvas.addEventListener("dragover", (event) => this.tool.carry?.(this.aimOf(event)) && event.preventDefault());
    canvas.addEventListener("dragleave", () => this.leave());
    canvas.addEventListener("drop", (event) => this.tool.drop?.(this.aimOf(event)));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  cancel(): void {
    this.press = this.press?.owner === "tool" ? undefined : this.press;
    this.tool.cancel?.();
  }

  private down(event: PointerEvent): void {
    if (this.press) {
      return;
    }
    this.canvas.setPointerCapture(event.pointerId);
    const pointer = this.pointerOf(event);
    const mayClick = event.button === 0 && !event.altKey;
    const owner = mayClick && this.tool.down?.(pointer) ? "tool" : "camera";
    this.press = { owner, last: pointer.pixel, dragged: false, mayClick };
    if (owner === "camera") {
      this.navigation.begin(event, pointer.pixel);
    }
  }

  private move(event: PointerEvent): void {
    const { press } = this;
    const pointer = this.pointerOf(event);
    if (press?.owner !== "camera") {
      useReadout.setState({ underPointer: pointer.pick()?.place.toArray() });
      this.tool.move?.(pointer);
    } else if (press.dragged || press.last.distanceTo(pointer.pixel) > CLICK_PIXELS) {
      this.navigation.move(press.last, pointer.pixel);
      Object.assign(press, { last: pointer.pixel, dragged: true });
    }
  }

  private up(event: PointerEvent): void {
    const { press } = this;
    this.press = undefined;
    if (press?.owner === "tool") {
      this.tool.up?.(this.pointerOf(event));
    } else if (press) {
      this.navigation.end(press.dragged);
      if (press.mayClick && !press.dragged) {
        this.tool.click?.(this.pointerOf(event));
      }
    }
  }

  private breakOff(): void {
    if (this.press?.owner === "tool") {
      this.cancel();
    } else if (this.press) {
      this.navigation.end(this.press.dragged);
      this.press = undefined;
    }
  }

  private leave(): void {
    useReadout.setState({ underPointer: undefined });
    this.tool.leave?.();
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    this.navigation.wheel(event, this.pixelOf(event));
  }

  private pixelOf(event: MouseEvent): Vector2 {
    const { left, top } = this.canvas.getBoundingClientRect();
    return new Vector2(event.clientX - left, event.clientY - top);
  }

  private pointerOf(event: PointerEvent): Pointer {
    return { event, ...this.aimOf(event) };
  }

  aimOf(event: MouseEvent): Aim {
    const pixel = this.pixelOf(event);
    const ray = this.context.rig.ray(pixel);
    return { pixel, ray, pick: (kinds) => this.picker.pick(ray, kinds) };
  }
}
