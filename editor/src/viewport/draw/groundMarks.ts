// What is drawn on the ground over its own colours: a raster, contours, the cells' borders, and the cells being worked on.

import { type DataTexture, Vector2, type Vector3, Vector4 } from "three";
import type { Region } from "../../api/declarations";
import type { CellName } from "../../api/messages";

const MOST_PENDING = 48;
const CONTOURS_IN_A_VIEW = 160;

export const groundMarks = {
  /** Colours as on the screen, whose first and last texels lie on the edges of the region. */
  drape: { value: null as DataTexture | null },
  draped: { value: false },
  drapeRegion: { value: new Vector4() },
  /** 0 for no borders. */
  cellSize: { value: 0 },
  cellShift: { value: new Vector2() },
  /** The height between contours, or 0 for none, and the eye's height above one. */
  contours: { value: new Vector2() },
  pending: { value: Array.from({ length: MOST_PENDING }, () => new Vector4()) },
  pendingCount: { value: 0 },
};

export function fromEye(target: Vector4, [west, south, east, north]: Region, eye: Vector3): void {
  target.set(west - eye.x, south - eye.y, east - eye.x, north - eye.y);
}

/** They are further apart in a wider view, and lie halfway between round heights, where level ground seldom does. */
export function markContours(eye: Vector3, viewMetres: number | undefined): void {
  const step = viewMetres === undefined ? 0 : 2 ** Math.round(Math.log2(viewMetres / CONTOURS_IN_A_VIEW));
  groundMarks.contours.value.set(step, (eye.z + step / 2) % (step || 1));
}

export function markCells(eye: Vector3, size: number, pending: CellName[]): void {
  groundMarks.cellSize.value = size;
  groundMarks.cellShift.value.set(eye.x % (size || 1), eye.y % (size || 1));
  groundMarks.pendingCount.value = Math.min(pending.length, MOST_PENDING);
  for (const [index, target] of groundMarks.pending.value.entries()) {
    const cell = pending[index];
    if (cell) {
      fromEye(
        target,
        [cell.x * cell.size, cell.y * cell.size, (cell.x + 1) * cell.size, (cell.y + 1) * cell.size],
        eye,
      );
    }
  }
}

export const GROUND_MARKS_GLSL = /* glsl */ `
uniform sampler2D drape;
uniform bool draped;
uniform vec4 drapeRegion, pending[${MOST_PENDING}];
uniform float cellSize;
uniform vec2 cellShift, contours;
uniform int pendingCount;

// How many pixels a place lies inside a region; negative outside.
float pixelsInside(vec4 region, vec2 at, vec2 pixel) {
  vec2 inside = min(at - region.xy, region.zw - at) / pixel;
  return min(inside.x, inside.y);
}

// Lines fade as they crowd together.
float gridLines(vec2 at, float spacing, vec2 pixel) {
  vec2 pixels = abs(fract(at / spacing + 0.5) - 0.5) * spacing / pixel;
  vec2 lines = clamp(1.1 - pixels, 0.0, 1.0) * smoothstep(3.0, 16.0, spacing / pixel);
  return max(lines.x, lines.y);
}

vec3 marked(vec3 shown, vec3 place, vec3 normal) {
  vec2 at = place.xy, pixel = fwidth(place.xy);
  float rise = max(fwidth(place.z), 1e-6);
  if (draped && pixelsInside(drapeRegion, at, pixel) > -0.5) {
    vec2 size = vec2(textureSize(drape, 0));
    vec2 texel = (at - drapeRegion.xy) / (drapeRegion.zw - drapeRegion.xy) * (size - 1.0) + 0.5;
    // Level ground has just the legend's colour.
    shown = textureLod(drape, texel / size, 0.0).rgb * (1.0 + 0.4 * (dot(normal, toSun) - toSun.z));
  }
  for (int index = 0; index < pendingCount; ++index) {
    float inside = pixelsInside(pending[index], at, pixel);
    shown = mix(shown, vec3(1.0, 0.66, 0.2), inside < 0.0 ? 0.0 : inside < 2.0 ? 0.9 : 0.35);
  }
  if (contours.x > 0.0) {
    shown = mix(shown, vec3(1.0), 0.45 * gridLines(vec2(place.z + contours.y), contours.x, vec2(rise)));
  }
  if (cellSize > 0.0) {
    shown = mix(shown, vec3(1.0), 0.8 * gridLines(at + cellShift, cellSize, pixel));
  }
  return shown;
}
`;
