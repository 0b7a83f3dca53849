// Lines and dots that keep their size on the screen, and show through everything. Places are from the mark's position.

import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  type Object3D,
  Points,
  ShaderMaterial,
  type Vector3,
} from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { PLACING_GLSL } from "./daylight";

const ORDER = { halo: 10, line: 11, dot: 12 };

/** One of theme.css, such as "accent". */
export function themeColor(name: string): Color {
  return new Color(getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim());
}

// Materials are kept, since one that is disposed of takes its compiled program with it.
const pens = new Map<string, LineMaterial>();

function pen(color: Color, linewidth: number): LineMaterial {
  const key = `${color.getHex()} ${linewidth}`;
  const material = pens.get(key) ?? new LineMaterial({ color, linewidth, depthTest: false, transparent: true });
  pens.set(key, material);
  return material;
}

/** Each path is three numbers to a place. A dark rim sets them off from any ground. */
export function lines(paths: ArrayLike<number>[], color: Color, pixels: number): Object3D {
  const ends: number[] = [];
  for (const path of paths) {
    for (let at = 0; at + 5 < path.length; at += 3) {
      for (let part = 0; part < 6; ++part) {
        ends.push(path[at + part] ?? 0);
      }
    }
  }
  const geometry = new LineSegmentsGeometry().setPositions(ends);
  const halo = new LineSegments2(geometry, pen(themeColor("ground"), pixels + 1.5));
  const line = new LineSegments2(geometry, pen(color, pixels));
  halo.renderOrder = ORDER.halo;
  line.renderOrder = ORDER.line;
  return halo.add(line);
}

/** The path through those places in plan, from `origin`, laid on the ground. */
export function onGround(
  corners: [number, number][],
  origin: Vector3,
  heightAt: (x: number, y: number) => number | undefined,
  stepsPerSide = 1,
): number[] {
  const path: number[] = [];
  let z = origin.z;
  for (const [index, [x, y]] of corners.entries()) {
    const next = corners[index + 1];
    for (let step = 0; step < (next ? stepsPerSide : 1); ++step) {
      const share = step / stepsPerSide;
      const at = next ? ([x + (next[0] - x) * share, y + (next[1] - y) * share] as const) : ([x, y] as const);
      z = heightAt(origin.x + at[0], origin.y + at[1]) ?? z;
      path.push(...at, z - origin.z);
    }
  }
  return path;
}

export function circle(radius: number): [number, number][] {
  const sides = 72;
  return Array.from({ length: sides + 1 }, (_, side) => [
    radius * Math.cos((2 * Math.PI * side) / sides),
    radius * Math.sin((2 * Math.PI * side) / sides),
  ]);
}

const DOT = new ShaderMaterial({
  vertexShader: /* glsl */ `
    ${PLACING_GLSL}
    attribute vec4 mark;
    varying vec3 paint;
    void main() {
      show(position);
      paint = mark.rgb;
      gl_PointSize = mark.a;
    }`,
  fragmentShader: /* glsl */ `
    varying vec3 paint;
    void main() {
      float radius = 2.0 * length(gl_PointCoord - 0.5);
      gl_FragColor = vec4(mix(paint, vec3(0.01), smoothstep(0.55, 0.75, radius)), 1.0 - smoothstep(0.85, 1.0, radius));
      #include <colorspace_fragment>
    }`,
  depthTest: false,
  transparent: true,
});

export function dots(places: number[], color: Color, pixels: number): Object3D {
  const mark = [...color, pixels * devicePixelRatio];
  const marks = Float32Array.from({ length: (places.length / 3) * 4 }, (_, index) => mark[index % 4] ?? 0);
  const geometry = new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(places, 3))
    .setAttribute("mark", new Float32BufferAttribute(marks, 4));
  const points = new Points(geometry, DOT);
  points.renderOrder = ORDER.dot;
  return points;
}

/** Removes a group's children, and frees their geometry. */
export function empty(group: Object3D): void {
  group.traverse(
    (object) => "geometry" in object && object.geometry instanceof BufferGeometry && object.geometry.dispose(),
  );
  group.clear();
}
