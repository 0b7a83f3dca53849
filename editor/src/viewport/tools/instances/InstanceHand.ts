import { Box3, Group, type Object3D, type Vector3 } from "three";
import { listen } from "../../../api/client";
import { empty } from "../../draw/marks";
import { Gizmo, type HandleName } from "../../gizmo/Gizmo";
import type { Hit } from "../../world/Picker";
import type { Aim, Pointer, Tool, ToolContext } from "../tool";
import { useTool } from "../tools";
import { middleOf, place } from "./actions";
import { aboveGround, boxing, type Drag, pulling } from "./drags";
import { boundsOf, locator, matrixOf } from "./located";
import { marquee, outlines, target } from "./outlines";
import { type InstanceState, selectInstances, TOOL_NAME, useInstances } from "./store";

const CLICK_PIXELS = 4;
const FRAMED_METRES = 2;
const UPRIGHT_PLANES: HandleName[] = ["plane-x", "plane-y"];
const NOT_OF_COPIES: HandleName[] = ["turn-x", "turn-y", "scale-x", "scale-y", "scale-z"];

type InstanceHit = Hit & { kind: "instance" };

function instanceUnder(pointer: Pointer): InstanceHit | undefined {
  const hit = pointer.pick(["ground", "mesh", "instance"]);
  return hit?.kind === "instance" ? hit : undefined;
}

/** The instance tool, in hand. */
export class InstanceHand implements Tool {
  private readonly gizmo: Gizmo;
  private readonly selection = new Group();
  /** What follows the pointer. */
  private readonly passing = new Group();
  private readonly stops: (() => void)[];
  private locate: ReturnType<typeof locator>;
  private frame?: number;
  private hovered?: string;
  /** It is a click until it has gone far enough to `begin`. */
  private press?: { start: Pointer; begin: () => Drag | undefined; click: () => void; drag?: Drag };

  constructor(private readonly context: ToolContext) {
    this.gizmo = new Gizmo(context);
    context.marks.add(this.selection, this.passing);
    this.locate = locator(context.cells, useInstances.getState().ids);
    this.stops = [
      useInstances.subscribe((now, before) => this.follow(now, before)),
      listen(({ kind }) => {
        if (["things", "drop", "opened", "catalog"].includes(kind)) {
          this.frame ??= requestAnimationFrame(() => this.relocate());
        }
      }),
    ];
    this.relocate();
  }

  down(start: Pointer): boolean {
    const { placing, saving, selected } = useInstances.getState();
    if (placing || saving?.picksPivot) {
      return false;
    }
    this.showPassing([]);
    if (this.gizmo.hover(start)) {
      this.press = { start, begin: () => this.pull(start, middleOf(selected)), click: () => this.choose(start) };
      return true;
    }
    const hit = start.event.shiftKey ? undefined : instanceUnder(start);
    const box = (): Drag =>
      boxing(this.context, start, ({ pixel }) => this.showPassing(marquee(this.context.rig, start.pixel, pixel)));
    // In a thick wood there is no bare ground to start a box on, so only what is selected can be dragged.
    const grabs = hit && useInstances.getState().ids.has(hit.id) && !saving;
    this.press = {
      start,
      begin: grabs ? () => this.pull(start, hit.place, "ground") : box,
      click: () => this.choose(start),
    };
    return true;
  }

  move(pointer: Pointer): void {
    const { press } = this;
    if (!press) {
      this.hover(pointer);
    } else if (press.drag || press.start.pixel.distanceTo(pointer.pixel) > CLICK_PIXELS) {
      press.drag ??= press.begin();
      press.drag?.move(pointer);
    }
  }

  up(pointer: Pointer): void {
    const { press } = this;
    this.press = undefined;
    this.showPassing([]);
    if (press?.drag) {
      press.drag.end(pointer);
    } else {
      press?.click();
    }
  }

  click(pointer: Pointer): void {
    if (useInstances.getState().saving?.picksPivot) {
      const pivot = instanceUnder(pointer)?.pivot ?? pointer.pick()?.place;
      useInstances.setState({ saving: { picksPivot: !pivot, pivot } });
    } else {
      this.drop(pointer);
    }
  }

  carry(aim: Aim): boolean {
    const hit = useInstances.getState().placing && aim.pick();
    this.showPassing(hit ? target(this.context.rig, hit.place, "accent") : []);
    return hit !== undefined;
  }

  drop(aim: Aim): void {
    const { placing } = useInstances.getState();
    const hit = aim.pick();
    if (placing && hit) {
      const { x, y, z } = hit.place;
      const height = hit.kind === "mesh" ? z - (this.context.cells.heightAt(x, y) ?? 0) : 0;
      void place(placing, hit.place.clone().setZ(height));
    }
  }

  leave(): void {
    this.gizmo.hover();
    this.showPassing([]);
  }

  /** One thing at a time: the drag, placing or saving, the selection. That stays if the tool is only put down. */
  cancel(): void {
    const { press } = this;
    this.press = undefined;
    this.showPassing([]);
    press?.drag?.cancel?.();
    const { placing, saving } = useInstances.getState();
    if (!press && (placing || saving)) {
      useInstances.setState({ placing: undefined, saving: undefined });
    } else if (!press && useTool.getState().tool.name === TOOL_NAME) {
      selectInstances([]);
    }
  }

  selectionBox(): Box3 | undefined {
    const box = new Box3();
    for (const one of useInstances.getState().selected) {
      box.union(boundsOf(this.context.cells, one.asset).clone().applyMatrix4(matrixOf(one)));
    }
    return box.isEmpty() ? undefined : box.expandByScalar(FRAMED_METRES);
  }

  dispose(): void {
    for (const stop of this.stops) {
      stop();
    }
    cancelAnimationFrame(this.frame ?? 0);
    useInstances.setState({ selected: [], placing: undefined, saving: undefined });
  }

  /** What is grabbed keeps its height above the ground, and so stays under the pointer. */
  private pull(start: Pointer, grabbed: Vector3, handle?: HandleName): Drag | undefined {
    const { cells } = this.context;
    const height = grabbed.z - (cells.heightAt(grabbed.x, grabbed.y) ?? 0);
    this.gizmo.ground = ({ ray }) => aboveGround(cells, ray, height);
    return this.gizmo.begin(start, handle) ? pulling(this.gizmo) : undefined;
  }

  private choose(pointer: Pointer): void {
    const hit = instanceUnder(pointer);
    const { selected, ids } = useInstances.getState();
    if (pointer.event.shiftKey) {
      const others = selected.filter(({ id }) => id !== hit?.id);
      selectInstances(hit && !ids.has(hit.id) ? [...others, hit] : others);
    } else if (hit || !this.gizmo.hover(pointer)) {
      selectInstances(hit ? [hit] : []);
    }
  }

  private hover(pointer: Pointer): void {
    const { placing, saving, ids } = useInstances.getState();
    if (placing || saving?.picksPivot) {
      const at = (placing ? undefined : instanceUnder(pointer)?.pivot) ?? pointer.pick()?.place;
      this.showPassing(at ? target(this.context.rig, at, "accent") : []);
      return;
    }
    const id = this.gizmo.hover(pointer) ? undefined : instanceUnder(pointer)?.id;
    if (id !== this.hovered) {
      const { cells } = this.context;
      this.showPassing(id && !ids.has(id) ? outlines(cells, locator(cells, new Set([id]))(), "text", 1) : []);
      this.hovered = id;
    }
  }

  private showPassing(marks: Object3D[]): void {
    this.hovered = undefined;
    if (marks.length + this.passing.children.length > 0) {
      this.replace(this.passing, marks);
    }
  }

  private replace(group: Group, marks: Object3D[]): void {
    empty(group);
    for (const mark of marks) {
      group.add(mark);
    }
    this.context.redraw();
  }

  private relocate(): void {
    this.frame = undefined;
    const [selected, before] = [this.locate(), useInstances.getState().selected];
    if (selected.length !== before.length || selected.some((one, index) => one !== before[index])) {
      useInstances.setState({ selected });
    }
  }

  private follow(now: InstanceState, before: InstanceState): void {
    if (now.ids !== before.ids) {
      this.locate = locator(this.context.cells, now.ids);
      this.relocate();
    }
    const { selected, mode, scope, placing, saving } = useInstances.getState();
    const { cells, rig } = this.context;
    const pivot = saving?.pivot ? target(rig, saving.pivot, "points") : [];
    this.replace(this.selection, [...outlines(cells, selected, "accent", 1.5), ...pivot]);
    if (now.placing !== before.placing) {
      this.showPassing([]);
    }
    // A scale is along each one's own axes, which several do not share.
    const frame = mode === "scale" && selected.length === 1 ? selected[0]?.rotation : undefined;
    const uneven: HandleName[] = selected.length > 1 ? ["scale-x", "scale-y"] : [];
    const without = [...UPRIGHT_PLANES, ...(scope === "copy" ? NOT_OF_COPIES : uneven)];
    this.gizmo.show(
      selected.length > 0 && !placing && !saving ? { pivot: middleOf(selected), mode, frame, without } : undefined,
    );
  }
}
