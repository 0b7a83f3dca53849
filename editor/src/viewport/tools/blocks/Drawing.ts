import { Plane, Vector3 } from "three";
import type { BlockShape } from "../../../api/tools/blocks";
import { selectBlocks } from "../../../state/blockSelection";
import { toast } from "../../../state/toasts";
import type { Pointer, ToolContext } from "../tool";
import { Attempt, type Drag, ruler } from "./drags";
import { useBlockNotes, useBlockOptions } from "./options";
import { shownBlocks } from "./picking";
import { cornersOf, type Frame } from "./solids";
import { homeOf, placing, type Surface, snapped } from "./surface";

/** Until the pointer has left the surface. */
const FIRST_HEIGHT = 1;

/** A new block: a drag gives its base, and then the pointer its height, until a click. */
export class Drawing implements Drag {
  private readonly attempt = new Attempt();
  /** As they were before it was among them. */
  private readonly others = shownBlocks();
  private end: Vector3;
  private last?: Pointer;
  private measure?: (pointer: Pointer) => number | undefined;
  private height = 0;

  constructor(
    private readonly shape: BlockShape,
    private readonly start: { surface: Surface; place: Vector3 },
    private readonly context: ToolContext,
    private readonly show: (frame?: Frame) => void,
  ) {
    this.end = start.place;
  }

  move(pointer: Pointer): void {
    const { surface, place } = this.start;
    this.last = pointer;
    if (this.measure) {
      this.raise(this.measure(pointer) || this.height);
      return;
    }
    const met = pointer.ray.intersectPlane(
      new Plane().setFromNormalAndCoplanarPoint(surface.out, place),
      new Vector3(),
    );
    this.end = met ? snapped(surface, met) : this.end;
    this.show(this.frame());
  }

  advance(): boolean {
    if (this.measure) {
      void this.finish();
      return false;
    }
    if (!this.last || this.frame().edges.filter((edge) => edge.length() > 1e-4).length < 2) {
      this.cancel();
      return false;
    }
    const { surface } = this.start;
    const sinks = useBlockOptions.getState().mode === "subtract" && !surface.isGround;
    this.measure = ruler(this.last, this.end, surface.out, this.context.rig);
    useBlockNotes.setState({ prompt: `Move the pointer to set its ${sinks ? "depth" : "height"}, and click.` });
    this.raise(sinks ? -FIRST_HEIGHT : FIRST_HEIGHT);
    return true;
  }

  cancel(): void {
    this.clear();
    void this.attempt.close("cancel");
  }

  private async finish(): Promise<void> {
    const { mode } = useBlockOptions.getState();
    if (mode === "subtract" && !homeOf(this.start.surface, this.frame(), true, this.others).file) {
      toast("It touches no other block, so it cuts nothing yet. Blocks cut only blocks.");
    }
    this.clear();
    useBlockOptions.setState({ shape: undefined });
    await this.attempt.close("end");
    selectBlocks(this.attempt.made);
  }

  private clear(): void {
    useBlockNotes.setState({ prompt: undefined });
    this.show();
  }

  private raise(height: number): void {
    const { shape, start } = this;
    const { mode, sides } = useBlockOptions.getState();
    this.height = height;
    const frame = this.frame();
    const home = homeOf(start.surface, frame, mode === "subtract", this.others);
    this.attempt.step({ do: "add_block", shape, mode, sides, ...placing(shape, start.surface, frame), ...home });
    this.show(frame);
  }

  /** On a slope it reaches down to its lowest corner, so that none of it floats. */
  private frame(): Frame {
    const { surface, place } = this.start;
    const diagonal = this.end.clone().sub(place);
    const edges = [surface.right, surface.up].map((way) => way.clone().multiplyScalar(diagonal.dot(way)));
    const corner = place.clone();
    let { height } = this;
    if (surface.isGround && height > 0) {
      const grounds = cornersOf({ corner, edges }).map(({ x, y, z }) => this.context.cells.heightAt(x, y) ?? z);
      const step = useBlockOptions.getState().grid || 0.001;
      corner.z = Math.floor(100 * Math.min(place.z, ...grounds) + 0.01) / 100;
      height += Math.round((place.z - corner.z) / step) * step;
    }
    return { corner, edges: [...edges, surface.out.clone().multiplyScalar(height)] };
  }
}
