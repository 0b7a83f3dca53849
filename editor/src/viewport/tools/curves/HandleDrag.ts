import { Plane, Vector3 } from "three";
import type { Vec3 } from "../../../api/declarations";
import type { CurveCommand, DrawnCurve } from "../../../api/tools/curves";
import { Gesture } from "../../../state/editing";
import type { Cells } from "../../world/Cells";
import type { Pointer } from "../tool";
import type { Handle } from "./handles";
import { isGrounded, leftAt, placeUnder, toCentimetres } from "./places";

const STILL_PIXELS = 3;

/** One drag of a handle, which is one step of undo. A press on a line adds a point there. */
export class HandleDrag {
  private readonly gesture = new Gesture();
  private hasMoved = false;

  constructor(
    private readonly handle: Handle,
    private readonly start: Pointer,
    private readonly cells: Cells,
  ) {
    if (handle.kind === "line") {
      const { curve, index, place } = handle;
      const z = this.heightOf(curve, index - 1) === 0 ? 0 : toCentimetres(place.z);
      const at: Vec3 = [toCentimetres(place.x), toCentimetres(place.y), z];
      this.gesture.update({ do: "insert_curve_point", curve: curve.name, index, at, anew: true });
    }
  }

  move(pointer: Pointer): void {
    this.hasMoved ||= pointer.pixel.distanceTo(this.start.pixel) > STILL_PIXELS;
    const command = this.hasMoved ? this.commandAt(pointer) : undefined;
    if (command) {
      this.gesture.update({ ...command, anew: true });
    }
  }

  end(): void {
    void this.gesture.end();
  }

  cancel(): void {
    void this.gesture.cancel();
  }

  private heightOf({ paths, points }: DrawnCurve, index: number): number {
    return paths[0]?.[points.find((point) => point.index === index)?.vertex ?? 0]?.[2] ?? 0;
  }

  /** Where the handle is, if it is dragged level. */
  private level(pointer: Pointer): Vector3 | undefined {
    const plane = new Plane(new Vector3(0, 0, 1), -this.handle.place.z);
    const [from, to] = [this.start, pointer].map(({ ray }) => ray.intersectPlane(plane, new Vector3()));
    return from && to ? to.sub(from).add(this.handle.place) : undefined;
  }

  /** The heights of a `curve` node are its own, such as a floor's. */
  private pointAt(pointer: Pointer, curve: DrawnCurve, index: number): Vec3 | undefined {
    const z = this.heightOf(curve, index);
    if (!curve.isNode || z === 0) {
      return placeUnder(pointer, this.cells, curve.isNode || isGrounded(curve.tags));
    }
    const place = this.level(pointer);
    return place && [toCentimetres(place.x), toCentimetres(place.y), z];
  }

  private commandAt(pointer: Pointer): CurveCommand | undefined {
    const { handle } = this;
    if (handle.kind === "site") {
      const at = placeUnder(pointer, this.cells, true);
      return at && { do: "move_placed", name: handle.name, at };
    }
    if (handle.kind === "point" || handle.kind === "line") {
      const index = handle.kind === "line" ? handle.index : handle.point.index;
      const at = this.pointAt(pointer, handle.curve, handle.kind === "line" ? index - 1 : index);
      const verb = handle.kind === "line" ? "insert_curve_point" : "move_curve_point";
      return at && { do: verb, curve: handle.curve.name, index, at };
    }
    const place = this.level(pointer);
    return place && this.levelCommand(handle, place);
  }

  private levelCommand(handle: Handle & { kind: "middle" | "width" | "tangent" }, place: Vector3): CurveCommand {
    const curve = handle.curve.name;
    if (handle.kind === "middle") {
      const { x, y } = place.sub(handle.place);
      return { do: "move_curve", curve, by: [toCentimetres(x), toCentimetres(y)] };
    }
    const { point, side } = handle;
    const reach = place.sub(handle.from).multiplyScalar(side);
    const change = { do: "set_curve_point", curve, index: point.index } as const;
    if (handle.kind === "width") {
      const value = toCentimetres(Math.max(reach.dot(leftAt(handle.curve, point.vertex)), 0));
      return { ...change, key: side > 0 ? "left_width" : "right_width", value };
    }
    const key = !point.corner ? "tangent" : side > 0 ? "tangent_out" : "tangent_in";
    const rise = (side > 0 ? point.leaving : point.arriving)[2];
    return { ...change, key, value: [3 * reach.x, 3 * reach.y, rise].map(toCentimetres) };
  }
}
