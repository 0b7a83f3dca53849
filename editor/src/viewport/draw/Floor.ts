import { CircleGeometry, Mesh, ShaderMaterial, Vector2, type Vector3, Vector4 } from "three";
import type { Region } from "../../api/declarations";
import { DAYLIGHT_GLSL, daylight, PLACING_GLSL } from "./daylight";
import { fromEye, GROUND_MARKS_GLSL, groundMarks } from "./groundMarks";

const FRAGMENT = /* glsl */ `
${DAYLIGHT_GLSL}
${GROUND_MARKS_GLSL}
uniform vec4 bounds;
uniform vec2 gridShift;
uniform float spacing;
varying vec3 place;

void main() {
  const vec3 up = vec3(0.0, 0.0, 1.0);
  vec2 pixel = fwidth(place.xy);
  vec2 at = place.xy + gridShift;
  float inside = pixelsInside(bounds, place.xy, pixel);
  float lines = max(max(0.3 * gridLines(at, spacing, pixel), 0.6 * gridLines(at, 10.0 * spacing, pixel)),
                    gridLines(at, 100.0 * spacing, pixel));
  vec3 color = vec3(0.92, 1.0, 1.1) * (inside > 0.0 ? 0.085 : 0.045) * (1.0 + 1.1 * lines);
  vec3 shown = throughAir(color * (skyLight(up) + sunColor * toSun.z * sunlit(place, up)), place);
  shown = mix(marked(shown, place, up), vec3(0.88, 0.66, 0.29), clamp(1.5 - abs(inside), 0.0, 1.0));
  gl_FragColor = vec4(shown, 1.0);
  // Behind all but the sky.
  gl_FragDepth = 0.99999;
}
`;

const EVERYWHERE = 1e12;

/** The grid at height 0, for a world with no terrain. It hides nothing, not even what lies under it. */
export class Floor {
  private readonly uniforms = {
    bounds: { value: new Vector4() },
    gridShift: { value: new Vector2() },
    spacing: { value: 1 },
  };

  readonly mesh = new Mesh(
    new CircleGeometry(1, 16),
    new ShaderMaterial({
      uniforms: { ...daylight, ...groundMarks, ...this.uniforms },
      vertexShader: `${PLACING_GLSL} void main() { show(position); }`,
      fragmentShader: FRAGMENT,
    }),
  );

  constructor() {
    this.mesh.renderOrder = -1;
    this.mesh.frustumCulled = false;
  }

  place(eye: Vector3, distance: number, bounds: Region | undefined): void {
    const spacing = 10 ** Math.max(0, Math.floor(Math.log10(distance / 15)));
    this.mesh.position.set(eye.x, eye.y, 0);
    this.mesh.scale.setScalar(300 * Math.max(Math.abs(eye.z), distance));
    this.uniforms.spacing.value = spacing;
    this.uniforms.gridShift.value.set(eye.x % (100 * spacing), eye.y % (100 * spacing));
    fromEye(this.uniforms.bounds.value, bounds ?? [-EVERYWHERE, -EVERYWHERE, EVERYWHERE, EVERYWHERE], eye);
  }
}
