// Points, as the boxes of their bounds.

import { BoxGeometry, InstancedBufferAttribute, InstancedBufferGeometry, Mesh, ShaderMaterial } from "three";
import type { InspectionMessage } from "../../api/messages";
import { daylight, PLACING_GLSL } from "../draw/daylight";

const VERTEX = /* glsl */ `
${PLACING_GLSL}
uniform vec2 pixelSize;
uniform vec3 toSun;
attribute vec3 center, size;
attribute vec4 turn, tint;
varying vec3 paint;
varying vec2 onFace;

void main() {
  // However small or far, a point can be seen.
  float least = 3.0 * (pixelSize.x + pixelSize.y * length((modelMatrix * vec4(center, 1.0)).xyz));
  show(center + turned(turn, position * max(abs(size), least)));
  paint = tint.rgb * (1.0 + 0.2 * (dot(turned(turn, normal), toSun) - toSun.z) - 0.12 * (1.0 - abs(normal.z)));
  onFace = uv;
}
`;

const FRAGMENT = /* glsl */ `
#include <logdepthbuf_pars_fragment>
varying vec3 paint;
varying vec2 onFace;

void main() {
  #include <logdepthbuf_fragment>
  vec2 pixel = fwidth(onFace);
  vec2 fromEdges = (0.5 - abs(onFace - 0.5)) / pixel;
  float edge = clamp(1.3 - min(fromEdges.x, fromEdges.y), 0.0, 1.0);
  #ifdef HOLLOW
  if (edge < 0.4) discard;
  gl_FragColor = vec4(paint, 1.0);
  #else
  gl_FragColor = vec4(paint * (1.0 - 0.45 * edge * (1.0 - smoothstep(0.1, 0.3, max(pixel.x, pixel.y)))), 1.0);
  #endif
}
`;

function material(hollow: boolean): ShaderMaterial {
  const { pixelSize, toSun } = daylight;
  const uniforms = { pixelSize, toSun };
  return new ShaderMaterial({ defines: { HOLLOW: hollow }, uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT });
}

const [SOLID, HOLLOW] = [material(false), material(true)];

/** Hollow ones show what stands in them. */
export function boxes(points: NonNullable<InspectionMessage["points"]>, colors: Uint8Array, hollow: boolean): Mesh {
  const box = new BoxGeometry();
  const geometry = new InstancedBufferGeometry().setIndex(box.index);
  geometry.attributes = {
    ...box.attributes,
    center: new InstancedBufferAttribute(points.centers, 3),
    size: new InstancedBufferAttribute(points.sizes, 3),
    turn: new InstancedBufferAttribute(points.rotations, 4),
    tint: new InstancedBufferAttribute(colors, 4, true),
  };
  geometry.instanceCount = points.values.length;
  const mesh = new Mesh(geometry, hollow ? HOLLOW : SOLID);
  mesh.frustumCulled = false;
  return mesh;
}
