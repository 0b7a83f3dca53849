import { type Box3, MathUtils, Vector3 } from "three";
import { DISTANCES, type Rig } from "./Rig";

const MARGIN = 1.06;
const LEAST_METRES = 4;

function cornersOf({ min, max }: Box3): Vector3[] {
  return [min.x, max.x].flatMap((x) => [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new Vector3(x, y, z))));
}

/** Looks at the middle of a box from the same direction, and from just far enough to see all of it. */
export function frame(rig: Rig, box: Box3): void {
  box.getCenter(rig.target);
  rig.distance = 1;
  const half = rig.size.clone().multiplyScalar(rig.metresPerPixel(1) / (2 * MARGIN));
  const needs = cornersOf(box).map((corner) => {
    const offset = corner.sub(rig.target);
    const nearer = rig.mode === "top" ? 0 : -offset.dot(rig.forward());
    return nearer + Math.max(Math.abs(offset.dot(rig.right())) / half.x, Math.abs(offset.dot(rig.up())) / half.y);
  });
  rig.distance = MathUtils.clamp(Math.max(...needs), LEAST_METRES, DISTANCES.most);
}

/** Of a larger world, the first view shows the middle. */
const WIDEST_FIRST_VIEW = 2048;
const FIRST = {
  tilt: 22,
  headings: [15, 105, 195, 285],
  closeness: 0.7,
  tiltAmongMountains: 9,
  closenessAmongMountains: 0.52,
};

/** The view that a world opens with: close enough to fill the picture, and from its lowest side, to look up a valley. */
export function frameFirst(rig: Rig, box: Box3, heightAt: (x: number, y: number) => number | undefined): void {
  const center = box.getCenter(new Vector3());
  const size = box.getSize(new Vector3());
  const span = Math.min(Math.max(size.x, size.y, size.z, LEAST_METRES), WIDEST_FIRST_VIEW);
  const heightTowardsEye = (heading: number): number => {
    const around = MathUtils.degToRad(heading);
    const heights = [0.15, 0.25, 0.35, 0.45].map(
      (share) => heightAt(center.x - share * span * Math.sin(around), center.y - share * span * Math.cos(around)) ?? 0,
    );
    // North stays ahead unless that side is clearly in the way.
    return Math.max(...heights) + (heading === FIRST.headings[0] ? 0 : 0.06 * span);
  };
  rig.heading = FIRST.headings.reduce((best, next) => (heightTowardsEye(next) < heightTowardsEye(best) ? next : best));
  rig.tilt = FIRST.tilt;
  const ground = heightAt(center.x, center.y);
  if (ground === undefined) {
    frame(rig, box.clone().intersect(box.clone().setFromCenterAndSize(center, size.setScalar(WIDEST_FIRST_VIEW))));
    return;
  }
  // Among mountains the eye is lower, so that they stand against the sky.
  const rise = Math.min(box.max.z - ground, 0.3 * span);
  const mountainous = MathUtils.smoothstep(rise / span, 0.14, 0.24);
  rig.tilt = MathUtils.lerp(FIRST.tilt, FIRST.tiltAmongMountains, mountainous);
  rig.target.copy(center).setZ(ground + 0.18 * rise * mountainous);
  rig.distance = MathUtils.lerp(FIRST.closeness, FIRST.closenessAmongMountains, mountainous) * span;
}
