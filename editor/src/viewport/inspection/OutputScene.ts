import { Box3, DataTexture, Group, LinearFilter, type Object3D, Vector3 } from "three";
import type { Region } from "../../api/declarations";
import type { InspectionMessage } from "../../api/messages";
import { useServer } from "../../state/server";
import { fromEye, groundMarks } from "../draw/groundMarks";
import { dots, empty, lines, onGround, themeColor } from "../draw/marks";
import type { Cells } from "../world/Cells";
import { boxes } from "./boxes";
import { colorsOf } from "./shading";
import { tinted } from "./tinted";

const STEPS_PER_SIDE = 128;

export function isPartOfWorld(region: Region): boolean {
  const bounds = useServer.getState().state?.outline?.bounds;
  return !bounds || region[0] > bounds[0] || region[1] > bounds[1] || region[2] < bounds[2] || region[3] < bounds[3];
}

/** Around the data, unless that is a raster, which is everywhere. */
export function boxOf({ origin, points, curves = [], meshes = [] }: InspectionMessage): Box3 | undefined {
  const box = new Box3();
  for (const { positions } of [...curves, ...meshes]) {
    box.union(new Box3().setFromArray(positions));
  }
  if (points && points.values.length > 0) {
    const largest = points.sizes.reduce((most, size) => Math.max(most, Math.abs(size)), 0);
    box.setFromArray(points.centers).expandByScalar(largest / 2);
  }
  return box.isEmpty() ? undefined : box.translate(new Vector3(...origin));
}

function curveMarks(curves: NonNullable<InspectionMessage["curves"]>): Object3D[] {
  const paths = curves.map(({ closed, positions }) => [...positions, ...(closed ? positions.subarray(0, 3) : [])]);
  const controls = curves.flatMap(({ positions, controls }) =>
    [...controls].flatMap((at) => [...positions.subarray(3 * at, 3 * at + 3)]),
  );
  return [lines(paths, themeColor("curves"), 3), dots(controls, themeColor("text"), 11)];
}

/** The selected node's output, in the world. */
export class OutputScene {
  readonly group = new Group();
  private readonly data = new Group();
  private readonly border = new Group();
  private shown?: InspectionMessage;
  private hollow = false;

  constructor(private readonly cells: Cells) {
    this.group.add(this.data, this.border);
  }

  update(message: InspectionMessage | undefined, eye: Vector3, instancesShown: boolean): void {
    const hollow = instancesShown && message?.points !== undefined && this.placesInstances(message.wire);
    if (message !== this.shown || hollow !== this.hollow) {
      this.shown = message;
      this.hollow = hollow;
      this.build();
      this.groundChanged();
    }
    if (message?.region) {
      fromEye(groundMarks.drapeRegion.value, message.region, eye);
    }
  }

  groundChanged(): void {
    empty(this.border);
    const region = this.shown?.region;
    if (region && isPartOfWorld(region)) {
      const origin = this.border.position.set(region[0], region[1], 0);
      const [width, height] = [region[2] - region[0], region[3] - region[1]];
      const corners = [0, 1, 2, 3, 4].map((at): [number, number] => [(at + 1) & 2 ? width : 0, at & 2 ? height : 0]);
      this.border.add(lines([onGround(corners, origin, this.cells.heightAt, STEPS_PER_SIDE)], themeColor("text"), 2));
    }
  }

  private placesInstances(wire: string): boolean {
    const isIts = ({ node }: { node: string }): boolean => node === wire || node.startsWith(`${wire}/`);
    return [...this.cells.held.values()].some(({ things }) => things?.instances.some(isIts));
  }

  private build(): void {
    empty(this.data);
    groundMarks.drape.value?.dispose();
    groundMarks.drape.value = null;
    groundMarks.draped.value = false;
    if (!this.shown) {
      return;
    }
    const { origin, points, raster, curves, meshes } = this.shown;
    this.data.position.fromArray(origin);
    if (points) {
      this.data.add(boxes(points, colorsOf(points.values, this.shown), this.hollow));
    }
    if (curves) {
      this.data.add(...curveMarks(curves));
    }
    if (meshes) {
      this.data.add(tinted(meshes));
    }
    if (raster) {
      const drape = new DataTexture(colorsOf(raster.values, this.shown), raster.width, raster.height);
      groundMarks.drape.value = Object.assign(drape, { magFilter: LinearFilter, minFilter: LinearFilter });
      groundMarks.draped.value = true;
      drape.needsUpdate = true;
    }
  }
}
