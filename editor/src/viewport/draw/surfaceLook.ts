// Assets, meshes and proxies. A material's colour is in the vertices, so that plain ones all share a look.

import { DoubleSide, FrontSide, ShaderMaterial } from "three";
import type { Material } from "../../api/messages";
import { CUT_GLSL, thingsCut } from "../section/cutting";
import { DAYLIGHT_GLSL, daylight, PLACING_GLSL } from "./daylight";
import { type Look, sharedLook } from "./looks";
import { textureFor } from "./textures";

const VERTEX = /* glsl */ `
${PLACING_GLSL}
attribute vec4 tint;
attribute float openness;
#ifdef INSTANCED
attribute vec3 offset, stretch;
attribute vec4 turn;
#endif
varying vec3 facing;
varying vec4 paint;
varying vec2 mapped;
varying float open;

void main() {
  #ifdef INSTANCED
  show(offset + turned(turn, position * stretch));
  facing = mat3(modelMatrix) * turned(turn, normal / stretch);
  #else
  show(position);
  facing = normal;
  #endif
  paint = tint;
  open = openness;
  #ifdef MAPPED
  mapped = uv;
  #endif
}
`;

const ALBEDO = /* glsl */ `
uniform sampler2D map;
uniform float cutoff;
varying vec4 paint;
varying vec2 mapped;

vec4 albedo() {
  vec4 color = paint;
  #ifdef MAPPED
  color *= texture2D(map, mapped);
  #endif
  #ifdef MASKED
  // Sharpened to a pixel's width, which keeps distant leaves from thinning away.
  color.a = (color.a - cutoff) / max(fwidth(color.a), 1e-4) + 0.5;
  if (color.a <= 0.0) discard;
  #endif
  return color;
}
`;

const SEEN = /* glsl */ `
#include <logdepthbuf_pars_fragment>
${DAYLIGHT_GLSL}
${ALBEDO}
${CUT_GLSL}
uniform vec3 glow;
uniform float gloss, metallic;
varying vec3 place, facing;
varying float open;

vec3 rippled(vec3 normal) {
  vec3 at = place + patternShift;
  vec2 tilt = texture(grain, at / vec3(512.0, 256.0, 512.0)).rg + texture(grain, at / vec3(128.0, 64.0, 128.0)).ba - 1.0;
  return normalize(normal + vec3(0.13 * tilt, 0.0));
}

void main() {
  #include <logdepthbuf_fragment>
  vec3 face = normalize(cross(dFdx(place), dFdy(place)));
  vec4 color = albedo();
  dropIfCut(place);
  vec3 normal = dot(facing, facing) > 0.0 ? normalize(gl_FrontFacing ? facing : -facing) : face;
  #ifdef WATER
  normal = rippled(normal);
  #endif
  float sunward = dot(normal, toSun);
  #ifdef MASKED
  face *= sign(dot(face, toSun));
  sunward = max(sunward, -0.5 * sunward);
  #endif
  vec3 sun = sunward > 0.0 ? sunColor * sunlit(place, face) : vec3(0.0);
  vec3 sight = sightTo(place);
  // Without this, all the walls of a room would have one colour.
  float modelling = 0.76 + dot(normal, vec3(-0.17, -0.07, 0.12)) - 0.36 * dot(normal, sight);
  vec3 light = color.rgb * (skyLight(normal) * open * modelling + sun * sunward) + glow;
  #ifdef GLOSSY
  vec3 onward = reflect(sight, normal);
  float mirrored = gloss * (0.04 + 0.96 * pow(1.0 - clamp(-dot(sight, normal), 0.0, 1.0), 5.0));
  vec3 image = clearSky(onward) + sun * 8.0 * gloss * pow(max(dot(onward, toSun), 0.0), exp2(8.0 * gloss));
  light = mix(mix(light, image * color.rgb, 0.6 * metallic * gloss), image, mirrored);
  color.a = mix(color.a, 1.0, mirrored);
  #endif
  #ifdef UNLIT
  gl_FragColor.rgb = onScreen(color.rgb);
  #else
  gl_FragColor.rgb = throughAir(light, place);
  #endif
  #if defined(BLENDED) || defined(MASKED)
  gl_FragColor.a = min(color.a, 1.0);
  #else
  gl_FragColor.a = 1.0;
  #endif
}
`;

const CAST = /* glsl */ `
${ALBEDO}
${CUT_GLSL}
varying vec3 place;
void main() {
  dropIfCut(place);
  #ifdef MASKED
  if (albedo().a < 0.5) discard;
  #endif
  gl_FragColor = vec4(1.0);
}
`;

const MATT_ROUGHNESS = 0.6;

export function surfaceLook(material: Material, instanced: boolean): Look {
  const { alpha, colorMap, doubleSided, emissive } = material;
  const water = material.surface === "water";
  const gloss = water ? 1 : material.roughness < MATT_ROUGHNESS ? 1 - material.roughness : 0;
  const defines = {
    INSTANCED: instanced,
    MAPPED: colorMap !== undefined,
    MASKED: alpha === "mask",
    BLENDED: alpha === "blend",
    UNLIT: material.unlit,
    GLOSSY: gloss > 0,
    WATER: water,
  };
  const numbers = {
    cutoff: { value: defines.MASKED ? material.alphaCutoff : 0 },
    glow: { value: emissive },
    gloss: { value: gloss },
    metallic: { value: gloss > 0 ? material.metallic : 0 },
  };
  return sharedLook([defines, numbers, colorMap, doubleSided], () => {
    const map = colorMap && textureFor(colorMap);
    const common = {
      defines,
      uniforms: { ...daylight, ...thingsCut, ...numbers, map: { value: map } },
      vertexShader: VERTEX,
    };
    const seen = new ShaderMaterial({
      ...common,
      fragmentShader: SEEN,
      side: doubleSided ? DoubleSide : FrontSide,
      transparent: defines.BLENDED,
      depthWrite: !defines.BLENDED,
      alphaToCoverage: defines.MASKED,
    });
    const casts = !defines.BLENDED && !water;
    const cast = casts
      ? new ShaderMaterial({ ...common, fragmentShader: CAST, side: DoubleSide, colorWrite: false })
      : undefined;
    return { seen, cast, textures: map ? [map] : [] };
  });
}
