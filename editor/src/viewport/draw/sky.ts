import { Mesh, PlaneGeometry, ShaderMaterial } from "three";
import { DAYLIGHT_GLSL, daylight } from "./daylight";
import { GRAIN_TEXELS } from "./textures";

const VERTEX = /* glsl */ `
varying vec3 place;
void main() {
  place = vec3(position.x / projectionMatrix[0][0], position.y / projectionMatrix[1][1], -1.0) * mat3(viewMatrix);
  gl_Position = vec4(position.xy, 1.0, 1.0);
}
`;

const FRAGMENT = /* glsl */ `
${DAYLIGHT_GLSL}
varying vec3 place;

float cloudCover(vec3 sight) {
  vec2 at = vec2(sight.x, 1.6 * sight.y) * (1.3 / (sight.z + 0.12));
  float sum = 0.0;
  for (float weight = 1.0; weight > 0.1; weight *= 0.52) {
    vec2 part = fract(at);
    sum += weight * (2.0 * textureLod(grain, vec3(floor(at) + part * part * (3.0 - 2.0 * part) + 0.5, 0.5) / ${GRAIN_TEXELS}.0, 0.0).r - 1.0);
    at = mat2(1.8, -1.3, 1.3, 1.8) * at + 7.0;
  }
  return 0.5 * smoothstep(0.0, 1.1, sum) * smoothstep(0.01, 0.2, sight.z);
}

void main() {
  vec3 sight = sightTo(place);
  vec3 light = clearSky(sight);
  if (sight.z > 0.0) {
    light = mix(light, vec3(2.6, 2.5, 2.45), cloudCover(sight));
    light += vec3(1.5, 1.05, 0.45) * (0.002 / (1.0001 - dot(sight, toSun)));
  } else {
    light = mix(light, vec3(0.17, 0.25, 0.4), smoothstep(0.0, 1.0, -sight.z * (2.0 + sight.z)));
  }
  gl_FragColor = vec4(developed(light), 1.0);
}
`;

/** It fills what the solid things leave, and so is drawn after them. */
export function makeSky(): Mesh {
  const material = new ShaderMaterial({
    uniforms: daylight,
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    depthWrite: false,
  });
  const sky = new Mesh(new PlaneGeometry(2, 2), material);
  sky.frustumCulled = false;
  sky.renderOrder = 1;
  return sky;
}
