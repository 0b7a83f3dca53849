// The light that all lit shaders share. Its sun and its tone curve are those of `croft render`.
//
// The camera is always at the origin of the scene, so a shader's `place` is measured from the eye.

import { type DepthTexture, MathUtils, Matrix4, Vector2, Vector3 } from "three";
import { grainTexture } from "./textures";

/** Patterns repeat after this many metres, so that they need no large coordinates. */
const PERIOD = 4096;

export const daylight = {
  toSun: { value: new Vector3() },
  sunColor: { value: new Vector3() },
  /** Where haze begins, and one over the depth of air that hides half. */
  haze: { value: new Vector2() },
  /** The eye's place in the pattern. */
  patternShift: { value: new Vector3() },
  grain: { value: grainTexture() },
  nearShadow: { value: null as DepthTexture | null },
  farShadow: { value: null as DepthTexture | null },
  toNearShadow: { value: new Matrix4() },
  toFarShadow: { value: new Matrix4() },
  /** The metres in a texel of each, or 0 if it is not in use. */
  shadowTexels: { value: new Vector2() },
  /** The metres in a pixel: at the eye, and more for each metre from it. */
  pixelSize: { value: new Vector2() },
};

/** The corner of the pattern that the eye is in. */
export const patternOrigin = new Vector3();

export function placePatterns(eye: Vector3): void {
  patternOrigin.copy(eye).divideScalar(PERIOD).round().multiplyScalar(PERIOD);
  daylight.patternShift.value.subVectors(eye, patternOrigin);
}

export function placeSun(bearing: number, height: number): void {
  const [around, up] = [MathUtils.degToRad(bearing), MathUtils.degToRad(height)];
  const { z } = daylight.toSun.value.set(
    Math.sin(around) * Math.cos(up),
    Math.cos(around) * Math.cos(up),
    Math.sin(up),
  );
  daylight.sunColor.value
    .set(2.9, 1.6, 0.7)
    .lerp(new Vector3(2.75, 2.45, 1.9), MathUtils.smoothstep(z, 0, 0.55))
    .multiplyScalar(1.27 - 0.55 * z);
}

export const SHADOW_TEXELS = 2048;

export const DAYLIGHT_GLSL = /* glsl */ `
uniform vec3 toSun, sunColor, patternShift;
uniform vec2 haze, shadowTexels;
uniform sampler3D grain;
uniform sampler2DShadow nearShadow, farShadow;
uniform mat4 toNearShadow, toFarShadow;

vec3 sightTo(vec3 place) { return isOrthographic ? vec3(0.0, 0.0, -1.0) : normalize(place); }

vec3 hazeColor(vec3 sight) {
  float sunward = max(0.0, dot(sight, toSun));
  sunward *= sunward;
  return vec3(0.82, 1.12, 1.6) + vec3(1.5, 1.05, 0.45) * sunward * sunward * sunward;
}

vec3 clearSky(vec3 sight) {
  float up = max(sight.z, 0.0);
  return mix(hazeColor(sight), vec3(0.13, 0.33, 0.95), 1.15 * up / (up + 0.17));
}

float softly(sampler2DShadow map, vec3 at) {
  const vec2 spread = vec2(0.85, 0.35) / ${SHADOW_TEXELS}.0;
  const vec2 across = vec2(-spread.y, spread.x);
  return 0.25 * (textureLod(map, vec3(at.xy + spread, at.z), 0.0) + textureLod(map, vec3(at.xy - spread, at.z), 0.0) +
                 textureLod(map, vec3(at.xy + across, at.z), 0.0) + textureLod(map, vec3(at.xy - across, at.z), 0.0));
}

float within(vec3 at) { return 1.0 - smoothstep(0.44, 0.495, max(abs(at.x - 0.5), abs(at.y - 0.5))); }

float sunlit(vec3 place, vec3 normal) {
  vec3 lift = 1.7 * normal + 0.6 * toSun;
  vec3 close = (toNearShadow * vec4(place + lift * shadowTexels.x, 1.0)).xyz;
  float share = shadowTexels.x > 0.0 ? within(close) : 0.0;
  float light = 1.0;
  if (share < 1.0 && shadowTexels.y > 0.0) {
    vec3 wide = (toFarShadow * vec4(place + lift * shadowTexels.y, 1.0)).xyz;
    light = mix(1.0, softly(farShadow, wide), within(wide));
  }
  if (share > 0.0) {
    light = mix(light, softly(nearShadow, close), share);
  }
  return light;
}

vec3 skyLight(vec3 normal) { return mix(vec3(0.48, 0.45, 0.36), vec3(0.37, 0.49, 0.69), 0.5 + 0.5 * normal.z); }

vec3 onScreen(vec3 color) { return sRGBTransferOETF(vec4(color, 1.0)).rgb; }

vec3 developed(vec3 light) { return onScreen(light * (light + 0.25) / (light * (light + 0.45) + 0.33)); }

vec3 throughAir(vec3 light, vec3 place) {
  float depth = max(0.0, length(place) - haze.x) * haze.y;
  return developed(mix(light, hazeColor(sightTo(place)), depth / (1.0 + depth)));
}
`;

/** For vertex shaders: `show` takes a place from the eye. Depth is logarithmic, to hold from a room to the horizon. */
export const PLACING_GLSL = /* glsl */ `
#include <common>
#include <logdepthbuf_pars_vertex>
varying vec3 place;

vec3 turned(vec4 turn, vec3 v) { return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v); }

void show(vec3 local) {
  place = (modelMatrix * vec4(local, 1.0)).xyz;
  gl_Position = projectionMatrix * (viewMatrix * vec4(place, 1.0));
  #include <logdepthbuf_vertex>
}
`;
