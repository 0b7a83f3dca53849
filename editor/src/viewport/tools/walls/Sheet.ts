// The reference image as it is drawn.

import { DoubleSide, MathUtils, Mesh, MeshBasicMaterial, PlaneGeometry, SRGBColorSpace, Texture, Vector3 } from "three";
import { ask, Refusal } from "../../../api/client";
import type { Reference } from "../../../api/tools/walls";
import { toast } from "../../../state/toasts";
import type { ToolContext } from "../tool";
import { usePlan } from "./plan";

/** Over the world, which would hide it on any slope, and under the plan's lines. */
const ORDER = 5;
const PAPER = new MeshBasicMaterial({ transparent: true, depthTest: false, depthWrite: false, side: DoubleSide });

export class Sheet {
  readonly mesh = new Mesh(new PlaneGeometry(), PAPER);
  private loaded?: string;
  private aspect = 1;

  constructor(private readonly context: ToolContext) {
    this.mesh.renderOrder = ORDER;
    this.mesh.visible = false;
  }

  update(): void {
    const { reference } = usePlan.getState();
    const key = reference && `${reference.hash} ${reference.file}`;
    if (key !== this.loaded) {
      this.dispose();
      this.loaded = key;
      void (reference && this.load(reference));
    }
    this.mesh.visible = reference !== undefined && PAPER.map !== null;
    if (reference) {
      const [x, y] = reference.center;
      this.mesh.position.set(x, y, this.context.cells.heightAt(x, y) ?? 0).sub(this.context.marks.position);
      this.mesh.rotation.z = MathUtils.degToRad(reference.yaw);
      this.mesh.scale.set(reference.width, reference.width * this.aspect, 1);
      PAPER.opacity = reference.opacity;
    }
  }

  height(): number {
    return this.mesh.position.z + this.context.marks.position.z;
  }

  covers(place: Vector3): boolean {
    const { position, rotation, scale, visible } = this.mesh;
    const from = place.clone().sub(this.context.marks.position).sub(position);
    const { x, y } = from.applyAxisAngle(new Vector3(0, 0, 1), -rotation.z).divide(scale);
    return visible && Math.max(Math.abs(x), Math.abs(y)) <= 0.5;
  }

  dispose(): void {
    PAPER.map?.dispose();
    PAPER.map = null;
    this.loaded = undefined;
  }

  private async load({ file }: Reference): Promise<void> {
    const key = this.loaded;
    try {
      const { bytes } = await ask("reference_image", { file });
      const image = await createImageBitmap(new Blob([bytes]), { imageOrientation: "flipY" });
      if (key === this.loaded) {
        PAPER.map = Object.assign(new Texture(image), { colorSpace: SRGBColorSpace, needsUpdate: true, anisotropy: 4 });
        PAPER.needsUpdate = true;
        this.aspect = image.height / image.width;
        this.update();
        this.context.redraw();
      }
    } catch (error) {
      toast(
        `${file}: ${error instanceof Refusal ? error.message : "it cannot be read as a picture; choose another"}`,
        "error",
      );
    }
  }
}
