import { Spline } from "lucide-react";
import type { Vec3 } from "../../../api/declarations";
import type { DrawnCurve } from "../../../api/tools/curves";
import { send } from "../../../state/editing";
import { projector } from "../../gizmo/screen";
import type { Pointer, Tool, ToolContext, ToolType } from "../tool";
import { CurvePanel } from "./CurvePanel";
import { HandleDrag } from "./HandleDrag";
import { type Handle, handleUnder } from "./handles";
import { Picture } from "./picture";
import { isGrounded, laid, placeUnder } from "./places";
import { finishSketch, setSketch } from "./sketch";
import { pickCurve, pickedCurve, useCurves } from "./state";

const SAME_POINT_PIXELS = 9;

class CurveTool implements Tool {
  private readonly picture: Picture;
  private drag?: HandleDrag;
  readonly dispose: () => void;

  constructor(private readonly context: ToolContext) {
    this.picture = new Picture(context);
    this.picture.showCurves();
    this.dispose = useCurves.subscribe(() => this.picture.showCurves());
  }

  down(pointer: Pointer): boolean {
    const handle = this.handleAt(pointer);
    if (!handle || (handle.kind === "line" && handle.curve.name !== useCurves.getState().picked)) {
      return false;
    }
    if (handle.kind === "site") {
      useCurves.setState({ tuned: handle.name, picked: undefined });
    } else if (handle.kind === "point" || handle.kind === "line") {
      pickCurve(handle.curve.name, handle.kind === "line" ? handle.index : handle.point.index);
    }
    this.drag = new HandleDrag(handle, pointer, this.context.cells);
    return true;
  }

  move(pointer: Pointer): void {
    if (this.drag) {
      this.drag.move(pointer);
    } else {
      const { sketch } = useCurves.getState();
      const next = sketch.length > 2 && this.isOn(pointer, sketch[0]) ? sketch[0] : this.placeAt(pointer);
      this.picture.showPassing(this.handleAt(pointer), next);
    }
  }

  up(pointer: Pointer): void {
    this.drag?.move(pointer);
    this.drag?.end();
    this.drag = undefined;
  }

  click(pointer: Pointer): void {
    const state = useCurves.getState();
    const { sketch } = state;
    const [handle, at, curve] = [this.handleAt(pointer), this.placeAt(pointer), pickedCurve(state)];
    if (handle?.kind === "line") {
      pickCurve(handle.curve.name);
    } else if (sketch.length > 2 && this.isOn(pointer, sketch[0])) {
      finishSketch(true);
    } else if (this.isOn(pointer, sketch.at(-1))) {
      finishSketch();
    } else if (curve && !curve.closed && (pointer.event.ctrlKey || pointer.event.metaKey)) {
      this.extend(curve, pointer);
    } else if (at) {
      setSketch([...sketch, at]);
    }
  }

  leave(): void {
    this.picture.showPassing();
  }

  cancel(): void {
    const { sketch, picked, point } = useCurves.getState();
    if (this.drag) {
      this.drag.cancel();
      this.drag = undefined;
      pickCurve(picked);
    } else if (sketch.length > 0) {
      setSketch([]);
    } else {
      pickCurve(point === undefined ? undefined : picked);
    }
  }

  groundChanged(): void {
    this.picture.showCurves();
  }

  /** With Shift there is none, so that a curve can start on another. */
  private handleAt(pointer: Pointer): Handle | undefined {
    const isDrawing = pointer.event.shiftKey || useCurves.getState().sketch.length > 0;
    return isDrawing ? undefined : handleUnder(pointer, this.context);
  }

  private placeAt(pointer: Pointer): Vec3 | undefined {
    return placeUnder(pointer, this.context.cells, isGrounded([useCurves.getState().kind]));
  }

  private isOn(pointer: Pointer, at: Vec3 | undefined): boolean {
    const pixel = at && projector(this.context.rig)(laid(this.context.cells, at));
    return pixel !== undefined && pixel.distanceTo(pointer.pixel) < SAME_POINT_PIXELS;
  }

  /** At its nearer end. */
  private extend({ name, tags, paths: [path = []], written }: DrawnCurve, pointer: Pointer): void {
    const at = placeUnder(pointer, this.context.cells, isGrounded(tags));
    const [first, last] = [path[0], path.at(-1)];
    if (at && first && last) {
      const isFirst = Math.hypot(first[0] - at[0], first[1] - at[1]) < Math.hypot(last[0] - at[0], last[1] - at[1]);
      const index = isFirst ? 0 : written;
      void send({ do: "insert_curve_point", curve: name, index, at });
      pickCurve(name, index);
    }
  }
}

export const curveTool: ToolType = {
  name: "Curves",
  icon: Spline,
  shortcut: "C",
  hint: "Click the ground to draw a curve, or click a curve to change it",
  Panel: CurvePanel,
  take: (context) => new CurveTool(context),
};
