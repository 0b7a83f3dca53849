import { DoubleSide, type IUniform, ShaderMaterial, Vector3 } from "three";
import type { Vec3 } from "../../api/declarations";
import type { TextureUse } from "../../api/messages";
import { CUT_GLSL, groundCut } from "../section/cutting";
import { DAYLIGHT_GLSL, daylight, PLACING_GLSL, patternOrigin } from "./daylight";
import { GROUND_MARKS_GLSL, groundMarks } from "./groundMarks";
import { type Look, sharedLook } from "./looks";
import { textureFor } from "./textures";

/** Their weights are the attributes `weights0` and `weights1`. */
export const MOST_TILINGS = 8;

export interface Tiling {
  tile: number;
  mean: Vec3;
  colorMap: TextureUse;
}

const VERTEX = /* glsl */ `
${PLACING_GLSL}
attribute vec3 tint;
varying vec3 facing, paint;
#ifdef TILED
attribute vec4 weights0, weights1;
varying vec4 shares0, shares1;
#endif

void main() {
  show(position);
  facing = normal;
  paint = sRGBTransferEOTF(vec4(tint, 1.0)).rgb;
  #ifdef TILED
  shares0 = weights0;
  shares1 = weights1;
  #endif
}
`;

function fragment(tilings: number): string {
  const each = (line: (index: number) => string): string =>
    Array.from({ length: tilings }, (_, index) => line(index)).join("\n");
  return /* glsl */ `
#include <logdepthbuf_pars_fragment>
${DAYLIGHT_GLSL}
${GROUND_MARKS_GLSL}
${CUT_GLSL}
varying vec3 place, facing, paint;
#ifdef TILED
varying vec4 shares0, shares1;
#endif
${each((n) => `uniform sampler2D map${n}; uniform vec3 mean${n}, shift${n}; uniform float tile${n};`)}

// Steep ground takes a texture from the side.
vec3 laid(sampler2D map, vec3 at, vec3 sides) {
  return texture2D(map, vec2(at.y, -at.z)).rgb * sides.x + texture2D(map, vec2(at.x, -at.z)).rgb * sides.y +
         texture2D(map, vec2(at.x, -at.y)).rgb * sides.z;
}

void main() {
  #include <logdepthbuf_fragment>
  vec3 normal = normalize(facing);
  vec3 at = place + patternShift;
  vec3 sides = pow(abs(normal), vec3(8.0));
  sides /= sides.x + sides.y + sides.z;
  vec3 detail = vec3(1.0);
  ${each((n) => `detail += shares${n >> 2}[${n & 3}] * (laid(map${n}, at / tile${n} + shift${n}, sides) / mean${n} - 1.0);`)}

  // Turned by whole numbers, which hides the grain's lattice and keeps its period.
  vec3 askew = mat3(2.0, 2.0, -1.0, -1.0, 2.0, 2.0, 2.0, -1.0, 2.0) * at;
  vec3 coarse = texture(grain, askew / 1024.0).rgb - 0.5;
  vec3 medium = texture(grain, askew.yzx / 128.0).rgb - 0.5;
  float fine = texture(grain, askew / 16.0).a - 0.5;
  float steep = 1.0 - smoothstep(0.7, 0.92, normal.z);
  detail *= 1.0 + (0.14 + 0.3 * steep) * coarse.r + (0.2 + 0.3 * steep) * medium.r + 0.3 * fine;
  vec3 rough = normalize(normal + vec3(coarse.gb + 0.7 * medium.gb, 0.0) * (0.06 + 0.5 * steep));

  float sunward = max(dot(rough, toSun), 0.0);
  if (sunward > 0.0) sunward *= sunlit(place, normal);
  vec3 shown = throughAir(paint * detail * (skyLight(normal) * 0.9 + sunColor * sunward), place);
  gl_FragColor = vec4(marked(shown, place, normal), 1.0);
  dropIfCut(place);
}
`;
}

function tilingUniforms({ tile, mean, colorMap }: Tiling, index: number): [string, IUniform][] {
  const shift = {
    get value(): Vec3 {
      return [(patternOrigin.x / tile) % 1, (patternOrigin.y / tile) % 1, (patternOrigin.z / tile) % 1];
    },
  };
  return [
    [`map${index}`, { value: textureFor(colorMap) }],
    [`mean${index}`, { value: new Vector3(...mean).clampScalar(1e-3, 1) }],
    [`tile${index}`, { value: tile }],
    [`shift${index}`, shift],
  ];
}

export function groundLook(tilings: Tiling[]): Look {
  return sharedLook(["ground", tilings], () => ({
    seen: new ShaderMaterial({
      defines: { TILED: tilings.length > 0 },
      uniforms: { ...daylight, ...groundMarks, ...groundCut, ...Object.fromEntries(tilings.flatMap(tilingUniforms)) },
      vertexShader: `#include <colorspace_pars_fragment>\n${VERTEX}`,
      fragmentShader: fragment(tilings.length),
    }),
    cast: new ShaderMaterial({
      vertexShader: `${PLACING_GLSL} void main() { show(position); }`,
      fragmentShader: `${CUT_GLSL} varying vec3 place; void main() { dropIfCut(place); gl_FragColor = vec4(1.0); }`,
      uniforms: groundCut,
      side: DoubleSide,
      colorWrite: false,
    }),
    textures: tilings.map(({ colorMap }) => textureFor(colorMap)),
  }));
}
