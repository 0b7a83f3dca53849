import { type Box3, type Group, Scene, Vector2, WebGLRenderer } from "three";
import type { Rig } from "../camera/Rig";
import { placeCut } from "../section/cutting";
import type { ViewSettings } from "../settings";
import { daylight, placePatterns, placeSun } from "./daylight";
import { Shadows } from "./Shadows";
import { makeSky } from "./sky";

const HAZE_METRES = 22_000;

/**
 * Draws `root`, whose children have their places in the world. It is moved so that the eye is at the origin, and
 * three.js multiplies matrices in doubles, so the GPU sees no large number.
 */
export class Painter {
  readonly context: WebGL2RenderingContext;
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private shadows: Shadows;
  private frames = 0;

  /** Throws if the browser has no WebGL 2. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly root: Group,
  ) {
    // The context that three.js would make has alpha, through which the page would show at the edges of leaves.
    const context = canvas.getContext("webgl2", { alpha: false, antialias: true, stencil: true });
    if (!context) {
      throw new Error("no WebGL 2");
    }
    this.context = context;
    this.renderer = new WebGLRenderer({ canvas, context, stencil: true, logarithmicDepthBuffer: true });
    this.renderer.info.autoReset = false;
    this.shadows = new Shadows(this.renderer);
    this.scene.add(root, makeSky());
    canvas.addEventListener("webglcontextrestored", () => {
      this.shadows = new Shadows(this.renderer);
    });
  }

  paint(rig: Rig, settings: ViewSettings, world: { extent: Box3; edition: number }): void {
    const { renderer } = this;
    if (!renderer.getSize(new Vector2()).equals(rig.size) || renderer.getPixelRatio() !== devicePixelRatio) {
      renderer.setDrawingBufferSize(rig.size.x, rig.size.y, devicePixelRatio);
    }
    renderer.info.reset();
    const eye = rig.eye();
    const top = rig.mode === "top";
    this.root.position.copy(eye).negate();
    placePatterns(eye);
    placeCut(eye);
    placeSun(settings.sunBearing, settings.sunHeight);
    daylight.haze.value.set(0.4 * rig.distance, top ? 0 : 1 / (HAZE_METRES + 4 * rig.distance));
    daylight.pixelSize.value.set(top ? rig.metresPerPixel(0) : 0, top ? 0 : rig.metresPerPixel(1));
    if (settings.shadows) {
      this.shadows.update(this.scene, rig, world.extent, world.edition);
    } else {
      daylight.shadowTexels.value.set(0, 0);
    }
    renderer.render(this.scene, rig.camera());
    this.frames += 1;
  }

  /** The frames so far, and the draw calls of the last. */
  tally(): { frames: number; calls: number } {
    return { frames: this.frames, calls: this.renderer.info.render.calls };
  }
}
