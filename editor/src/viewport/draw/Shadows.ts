// The sun's shadows: one map for all that is in sight, and a finer one for what is looked at.

import {
  type Box3,
  DepthTexture,
  LessEqualCompare,
  LinearFilter,
  Matrix4,
  OrthographicCamera,
  RedFormat,
  type Scene,
  Sphere,
  type Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import type { Rig } from "../camera/Rig";
import { daylight, patternOrigin, SHADOW_TEXELS } from "./daylight";
import { Body, CASTERS_LAYER } from "./looks";

const TO_TEXTURE = new Matrix4().makeScale(0.5, 0.5, 0.5).setPosition(0.5, 0.5, 0.5);
/** How far towards the sun a mountain may stand, and still cast its shadow into view. */
const CASTERS_METRES = 4000;

class ShadowMap {
  readonly depths = new DepthTexture(SHADOW_TEXELS, SHADOW_TEXELS);
  readonly target: WebGLRenderTarget;
  private readonly camera = new OrthographicCamera();
  private drawnFor = "";

  constructor(private readonly toMap: Matrix4) {
    this.depths.compareFunction = LessEqualCompare;
    this.depths.minFilter = LinearFilter;
    this.depths.magFilter = LinearFilter;
    this.target = new WebGLRenderTarget(SHADOW_TEXELS, SHADOW_TEXELS, { format: RedFormat, depthTexture: this.depths });
    this.camera.up.set(0, 0, 1);
    this.camera.layers.set(CASTERS_LAYER);
  }

  /** Returns the metres in a texel. It moves in steps of whole texels, so that edges do not crawl. */
  cover(sphere: Sphere, eye: Vector3, edition: number, draw: (camera: OrthographicCamera) => void): number {
    const { camera } = this;
    const radius = 2 ** (Math.ceil(4 * Math.log2(1.1 * sphere.radius)) / 4);
    const step = radius / 16;
    camera.position.copy(daylight.toSun.value);
    camera.lookAt(0, 0, 0);
    const center = sphere.center.clone().sub(patternOrigin).applyQuaternion(camera.quaternion.clone().invert());
    center.divideScalar(step).round().multiplyScalar(step).applyQuaternion(camera.quaternion).add(patternOrigin);
    camera.position.subVectors(center, eye);
    Object.assign(camera, { left: -radius, right: radius, bottom: -radius, top: radius });
    Object.assign(camera, { near: -radius - CASTERS_METRES, far: radius + CASTERS_METRES });
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.toMap.multiplyMatrices(TO_TEXTURE, camera.projectionMatrix).multiply(camera.matrixWorldInverse);
    const key = [edition, radius, ...center, ...daylight.toSun.value].join();
    if (key !== this.drawnFor) {
      this.drawnFor = key;
      draw(camera);
    }
    return (2 * radius) / SHADOW_TEXELS;
  }
}

/** Around as much of the view as reaches that far, and as has anything in it. */
function sphereInSight(rig: Rig, reach: number, extent: Box3): Sphere {
  const ahead = rig.mode === "top" ? new Sphere(rig.target.clone(), rig.halfDiagonal(rig.distance)) : undefined;
  const sphere = ahead ?? new Sphere(rig.eye().addScaledVector(rig.forward(), 0.6 * reach), 0.7 * reach);
  const filled = sphere.getBoundingBox(extent.clone()).intersect(extent);
  const tight = filled.isEmpty() ? sphere : filled.getBoundingSphere(new Sphere());
  tight.radius = Math.max(tight.radius, 1);
  return tight.radius < sphere.radius ? tight : sphere;
}

function dress(scene: Scene, side: "seen" | "cast"): void {
  scene.traverseVisible((object) => {
    if (object instanceof Body) {
      object.material = object.look[side] ?? object.look.seen;
    }
  });
}

export class Shadows {
  private readonly near = new ShadowMap(daylight.toNearShadow.value);
  private readonly far = new ShadowMap(daylight.toFarShadow.value);

  constructor(private readonly renderer: WebGLRenderer) {
    daylight.nearShadow.value = this.near.depths;
    daylight.farShadow.value = this.far.depths;
    renderer.initRenderTarget(this.near.target);
    renderer.initRenderTarget(this.far.target);
  }

  /** `extent` holds all that casts shadows, and `edition` changes with it. */
  update(scene: Scene, rig: Rig, extent: Box3, edition: number): void {
    const texels = daylight.shadowTexels.value.set(0, 0);
    if (extent.isEmpty()) {
      return;
    }
    const cover = (map: ShadowMap, sphere: Sphere): number =>
      map.cover(sphere, rig.eye(), edition, (camera) => {
        dress(scene, "cast");
        this.renderer.setRenderTarget(map.target);
        this.renderer.render(scene, camera);
        this.renderer.setRenderTarget(null);
        dress(scene, "seen");
      });
    const reach = Math.max(1.3 * rig.distance, 25);
    const [near, far] = [sphereInSight(rig, reach, extent), sphereInSight(rig, Math.max(6 * reach, 400), extent)];
    texels.y = cover(this.far, far);
    texels.x = near.radius < 0.6 * far.radius ? cover(this.near, near) : 0;
  }
}
