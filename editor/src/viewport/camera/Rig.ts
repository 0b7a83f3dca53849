import { MathUtils, OrthographicCamera, PerspectiveCamera, Ray, Vector2, Vector3 } from "three";
import type { Vec3 } from "../../api/declarations";

export type CameraMode = "orbit" | "fly" | "top";

export interface Pose {
  mode: CameraMode;
  target: Vec3;
  /** Degrees clockwise from north, and below the horizon. The top view keeps them for when it is left. */
  heading: number;
  tilt: number;
  distance: number;
}

const FIELD_DEGREES = 40;
export const DISTANCES = { least: 0.3, most: 200_000 };
const DEPTHS = { near: 0.05, far: 1e8 };
/** The top view sees this far above and below its target. */
const TOP_METRES = 10_000;

/** Where the camera is in the world, in doubles. Pixels are from the top left of the viewport. */
export class Rig {
  mode: CameraMode = "orbit";
  readonly target = new Vector3();
  heading = 20;
  tilt = 28;
  distance = 200;
  /** Degrees from the bottom of the view to its top. */
  field = FIELD_DEGREES;
  readonly size = new Vector2(1200, 600);
  private readonly perspective = new PerspectiveCamera(FIELD_DEGREES, 1, DEPTHS.near, DEPTHS.far);
  private readonly orthographic = new OrthographicCamera();

  pose(): Pose {
    const { mode, heading, tilt, distance } = this;
    return { mode, target: this.target.toArray(), heading, tilt, distance };
  }

  take({ mode, target, heading, tilt, distance }: Pose): void {
    Object.assign(this, { mode, heading, tilt, distance });
    this.target.fromArray(target);
  }

  forward(): Vector3 {
    const [around, down] = [MathUtils.degToRad(this.heading), MathUtils.degToRad(this.tilt)];
    return this.mode === "top"
      ? new Vector3(0, 0, -1)
      : new Vector3(Math.sin(around) * Math.cos(down), Math.cos(around) * Math.cos(down), -Math.sin(down));
  }

  right(): Vector3 {
    const around = this.mode === "top" ? 0 : MathUtils.degToRad(this.heading);
    return new Vector3(Math.cos(around), -Math.sin(around), 0);
  }

  up(): Vector3 {
    return this.right().cross(this.forward());
  }

  /** In the top view, it is where a perspective camera would have to be to show as much. */
  eye(): Vector3 {
    return this.target.clone().addScaledVector(this.forward(), -this.distance);
  }

  /** At that depth along the line of sight. */
  metresPerPixel(depth: number): number {
    const halfHeight = Math.tan(MathUtils.degToRad(this.field / 2));
    return (2 * halfHeight * (this.mode === "top" ? this.distance : depth)) / this.size.y;
  }

  halfDiagonal(depth: number): number {
    return (this.metresPerPixel(depth) * this.size.length()) / 2;
  }

  ray(pixel: Vector2): Ray {
    const scale = this.metresPerPixel(1);
    const aside = this.right()
      .multiplyScalar(scale * (pixel.x - this.size.x / 2))
      .addScaledVector(this.up(), scale * (this.size.y / 2 - pixel.y));
    return this.mode === "top"
      ? new Ray(aside.add(this.target).setZ(this.target.z + TOP_METRES), this.forward())
      : new Ray(this.eye(), aside.add(this.forward()).normalize());
  }

  middleRay(): Ray {
    return this.ray(this.size.clone().divideScalar(2));
  }

  /** Turns about the target, or about the eye. */
  turn(heading: number, tilt: number, about: "target" | "eye"): void {
    const eye = this.eye();
    this.heading = MathUtils.euclideanModulo(this.heading + heading, 360);
    this.tilt = MathUtils.clamp(this.tilt + tilt, -89, 89);
    if (about === "eye") {
      this.target.add(eye.sub(this.eye()));
    }
  }

  /** Scales the view about a place, which stays where it is on the screen. */
  zoom(factor: number, about: Vector3): void {
    const distance = MathUtils.clamp(this.distance * factor, DISTANCES.least, DISTANCES.most);
    this.target.lerp(about, 1 - distance / this.distance);
    this.distance = distance;
  }

  /** Moves the target to a place on the line of sight, and changes nothing on the screen. */
  focusOn(place: Vector3): void {
    if (this.mode === "top") {
      this.target.z = place.z;
      return;
    }
    const eye = this.eye();
    this.distance = MathUtils.clamp(eye.distanceTo(place), DISTANCES.least, DISTANCES.most);
    this.target.copy(eye.addScaledVector(this.forward(), this.distance));
  }

  /** It stands at the origin, since the world is moved to it. */
  camera(): PerspectiveCamera | OrthographicCamera {
    const camera = this.mode === "top" ? this.orthographic : this.perspective;
    const half = this.size.clone().multiplyScalar(this.metresPerPixel(1) / 2);
    Object.assign(this.perspective, { fov: this.field, aspect: this.size.x / this.size.y });
    Object.assign(this.orthographic, { left: -half.x, right: half.x, bottom: -half.y, top: half.y });
    Object.assign(this.orthographic, { near: this.distance - TOP_METRES, far: this.distance + TOP_METRES });
    camera.up.copy(this.up());
    camera.lookAt(this.forward());
    camera.updateProjectionMatrix();
    return camera;
  }
}
