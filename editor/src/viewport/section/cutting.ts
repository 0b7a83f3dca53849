// The section, for shaders.

import { type Vector3, Vector4 } from "three";
import { SLACK_METRES, sectionPlane, useSection } from "./section";

/** Each is a plane, from the eye. With all parts 0, it cuts nothing. */
export const thingsCut = { cut: { value: new Vector4() } };
export const groundCut = { cut: { value: new Vector4() } };

export const CUT_GLSL = /* glsl */ `
uniform vec4 cut;
void dropIfCut(vec3 place) { if (dot(place, cut.xyz) + cut.w > 0.0) discard; }
`;

export function placeCut(eye: Vector3): void {
  const plane = sectionPlane();
  const { x, y, z } = plane?.normal ?? { x: 0, y: 0, z: 0 };
  thingsCut.cut.value.set(x, y, z, plane ? plane.distanceToPoint(eye) - SLACK_METRES : 0);
  groundCut.cut.value.copy(thingsCut.cut.value).multiplyScalar(Number(useSection.getState().cutsGround));
}
