// The marks of the curve tool.

import { Color, Group, type Object3D, type Vector3 } from "three";
import type { Vec3 } from "../../../api/declarations";
import type { DrawnCurve } from "../../../api/tools/curves";
import { circle, dots, empty, lines, onGround, themeColor } from "../../draw/marks";
import type { ToolContext } from "../tool";
import { type Handle, handlesShown } from "./handles";
import { edgeAt, isGrounded, isWide, laid, stepsAlong } from "./places";
import { useCurves } from "./state";

const WHITE = new Color("white");
const DOTS: Record<Handle["kind"], [color: string, pixels: number]> = {
  point: ["text", 13],
  width: ["points", 10],
  tangent: ["good", 11],
  middle: ["meshes", 17],
  site: ["meshes", 17],
  line: ["accent", 11],
};

export class Picture {
  private readonly curves = new Group();
  /** What follows the pointer. */
  private readonly passing = new Group();

  constructor(private readonly context: ToolContext) {
    context.marks.add(this.curves, this.passing);
  }

  showCurves(): void {
    const { marks, rig, cells } = this.context;
    const { listing, picked, point, landing } = useCurves.getState();
    empty(this.curves);
    empty(this.passing);
    marks.position.copy(rig.target);
    for (const curve of listing.curves) {
      this.addCurve(curve, curve.name === (landing ? landing.curve : picked));
    }
    const handles = landing ? [] : handlesShown(cells);
    for (const handle of handles) {
      if (handle.kind === "tangent" || handle.kind === "width") {
        this.curves.add(lines([this.local([handle.from, handle.place])], themeColor(DOTS[handle.kind][0]), 1));
      }
    }
    for (const kind of ["width", "tangent", "middle", "site", "point"] as const) {
      const places = handles.filter((handle) => handle.kind === kind).map(({ place }) => place);
      this.curves.add(dots(this.local(places), themeColor(DOTS[kind][0]), DOTS[kind][1]));
    }
    const chosen = handles.filter((handle) => handle.kind === "point" && handle.point.index === point);
    this.curves.add(dots(this.local(chosen.map(({ place }) => place)), themeColor("accent"), 17));
    this.showPassing();
  }

  /** `next` is where the sketch would go on to. */
  showPassing(hovered?: Handle, next?: Vec3): void {
    const { cells } = this.context;
    const { sketch, kind, landing, picked } = useCurves.getState();
    const grounded = isGrounded([kind]);
    empty(this.passing);
    if (hovered?.kind === "line" && hovered.curve.name !== picked) {
      this.passing.add(this.path(hovered.curve.paths[0] ?? [], hovered.curve, WHITE, 3));
    } else if (hovered) {
      this.passing.add(dots(this.local([hovered.place]), WHITE, DOTS[hovered.kind][1] + 4));
    }
    if (next && sketch.length > 0) {
      this.passing.add(this.path([...sketch.slice(-1), next], { closed: false, tags: [kind] }, WHITE, 1.5));
    }
    this.passing.add(dots(this.local(sketch.map((at) => laid(cells, at, grounded))), themeColor("accent"), 13));
    if (landing && !landing.curve) {
      const middle = laid(cells, landing.at);
      const ring = lines([onGround(circle(landing.radius ?? 0), middle, cells.heightAt)], themeColor("accent"), 2.5);
      ring.position.fromArray(this.local([middle]));
      this.passing.add(ring, dots(this.local([middle]), themeColor("accent"), 13));
    }
    this.context.redraw();
  }

  private addCurve(curve: DrawnCurve, isPicked: boolean): void {
    const color = themeColor(isPicked ? "accent" : "curves");
    for (const path of curve.paths) {
      this.curves.add(this.path(path, curve, color, isPicked ? 3 : 1.5));
    }
    for (const side of isPicked && isWide(curve) ? [1, -1] : []) {
      const edge = (curve.paths[0] ?? []).map((_, vertex) => edgeAt(curve, vertex, side));
      this.curves.add(this.path(edge, curve, themeColor("points"), 1));
    }
  }

  private path(
    through: Parameters<typeof stepsAlong>[1],
    { closed, tags }: Pick<DrawnCurve, "closed" | "tags">,
    color: Color,
    pixels: number,
  ): Object3D {
    const steps = stepsAlong(this.context.cells, through, closed, isGrounded(tags));
    return lines([this.local(steps.map(({ place }) => place))], color, pixels);
  }

  private local(places: Vector3[]): number[] {
    const origin = this.context.marks.position;
    return places.flatMap(({ x, y, z }) => [x - origin.x, y - origin.y, z - origin.z]);
  }
}
