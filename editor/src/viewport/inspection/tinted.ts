// Meshes, tinted and with their edges. They win over the world's own copy of them, and show faintly through the rest.

import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  EdgesGeometry,
  Group,
  LineSegments,
  Mesh,
  ShaderMaterial,
} from "three";
import type { Shape } from "../../api/messages";
import { daylight, PLACING_GLSL } from "../draw/daylight";
import { themeColor } from "../draw/marks";

const CREASE_DEGREES = 20;
/** Finding the edges of more triangles than this would stall the page. */
const MOST_EDGED = 200_000;

const FRAGMENT = /* glsl */ `
#include <logdepthbuf_pars_fragment>
uniform vec3 paint, toSun;
uniform float alpha, lead;
varying vec3 place;

void main() {
  #include <logdepthbuf_fragment>
  gl_FragDepth -= lead * (isOrthographic ? 0.02 : 1.0);
  #ifdef FACES
  float light = 0.55 + 0.4 * dot(normalize(cross(dFdx(place), dFdy(place))), toSun);
  #else
  float light = 0.12;
  #endif
  gl_FragColor = linearToOutputTexel(vec4(paint * (alpha < 1.0 ? 1.0 : light), alpha));
}
`;

const paint = { value: new Color() };

function material(faces: boolean, alpha: number): ShaderMaterial {
  return new ShaderMaterial({
    defines: { FACES: faces },
    uniforms: { paint, toSun: daylight.toSun, alpha: { value: alpha }, lead: { value: faces ? 3e-5 : 2e-4 } },
    vertexShader: `${PLACING_GLSL} void main() { show(position); }`,
    fragmentShader: FRAGMENT,
    side: DoubleSide,
    transparent: alpha < 1,
    depthTest: alpha === 1,
  });
}

const [FACES, EDGES, HIDDEN_EDGES] = [material(true, 1), material(false, 1), material(false, 0.25)];

export function tinted(shapes: Shape[]): Group {
  const group = new Group();
  const triangles = shapes.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  paint.value = themeColor("meshes");
  for (const { positions, indices } of shapes) {
    const geometry = new BufferGeometry()
      .setAttribute("position", new BufferAttribute(positions, 3))
      .setIndex(new BufferAttribute(indices, 1));
    group.add(new Mesh(geometry, FACES));
    if (triangles <= MOST_EDGED) {
      const edges = new EdgesGeometry(geometry, CREASE_DEGREES);
      group.add(new LineSegments(edges, EDGES), new LineSegments(edges, HIDDEN_EDGES));
    }
  }
  return group;
}
