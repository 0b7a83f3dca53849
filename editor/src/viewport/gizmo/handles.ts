// The gizmo's parts. Their lengths are pixels, from its pivot and along its own axes.

import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  PlaneGeometry,
  Quaternion,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from "three";

export type GizmoMode = "move" | "turn" | "scale";

type Axis = "x" | "y" | "z";
/** A plane is named for the axis across it. `ground` slides over what is under the pointer. */
export type HandleName = `${"move" | "plane" | "turn" | "scale"}-${Axis}` | "ground" | "scale-all";

export interface Handle {
  name: HandleName;
  mode: GizmoMode;
  form: "arrow" | "plane" | "ring" | "lever" | "middle";
  axis: Vector3;
  color: number;
  /** Where it can be grabbed: on this path, or inside it if it is a plane's. */
  path: Vector3[];
  shapes: BufferGeometry[];
}

export const REACH = 84;
const SHAFT = { start: 16, radius: 1.4 };
const SQUARE = { from: 22, to: 42 };
const RING = { radius: 68, sides: 64 };
const COLORS = { x: 0xf0564e, y: 0x6fcf4f, z: 0x4a9bff, middle: 0xf2f2f2 };

/** Along z, up to where the tip starts. */
function shaft(end: number): BufferGeometry {
  const length = end - SHAFT.start;
  return new CylinderGeometry(SHAFT.radius, SHAFT.radius, length, 8)
    .rotateX(Math.PI / 2)
    .translate(0, 0, SHAFT.start + length / 2);
}

/** They are drawn for z, and turned so that each axis takes the place of the one before it. */
function handlesOn(name: Axis): Handle[] {
  const third = new Quaternion().setFromAxisAngle(new Vector3(1, 1, 1).normalize(), (2 * Math.PI) / 3);
  const turn = { x: third, y: third.clone().invert(), z: new Quaternion() }[name];
  const made = (handle: Omit<Handle, "axis" | "color">): Handle => ({
    ...handle,
    axis: new Vector3(0, 0, 1).applyQuaternion(turn).round(),
    color: COLORS[name],
    path: handle.path.map((place) => place.clone().applyQuaternion(turn)),
    shapes: handle.shapes.map((shape) => shape.applyQuaternion(turn)),
  });
  const { from, to } = SQUARE;
  const line = [new Vector3(0, 0, SHAFT.start), new Vector3(0, 0, REACH)];
  const square = [0, 1, 2, 3, 0].map((at) => new Vector3(at % 3 === 0 ? from : to, at < 2 ? from : to));
  const ring = Array.from({ length: RING.sides + 1 }, (_, side) =>
    new Vector3(RING.radius).applyAxisAngle(new Vector3(0, 0, 1), (2 * Math.PI * side) / RING.sides),
  );
  const cone = new ConeGeometry(6, 18, 16).rotateX(Math.PI / 2).translate(0, 0, REACH - 9);
  const cube = new BoxGeometry(10, 10, 10).translate(0, 0, REACH - 5);
  const sheet = new PlaneGeometry(to - from, to - from).translate((from + to) / 2, (from + to) / 2, 0);
  const hoop = new TorusGeometry(RING.radius, SHAFT.radius, 6, RING.sides);
  return [
    made({ name: `move-${name}`, mode: "move", form: "arrow", path: line, shapes: [shaft(REACH - 18), cone] }),
    made({ name: `plane-${name}`, mode: "move", form: "plane", path: square, shapes: [sheet] }),
    made({ name: `turn-${name}`, mode: "turn", form: "ring", path: ring, shapes: [hoop] }),
    made({ name: `scale-${name}`, mode: "scale", form: "lever", path: line, shapes: [shaft(REACH - 10), cube] }),
  ];
}

function middle(name: HandleName, mode: GizmoMode, shape: BufferGeometry): Handle {
  const axis = new Vector3(0, 0, 1);
  return { name, mode, form: "middle", axis, color: COLORS.middle, path: [new Vector3()], shapes: [shape] };
}

/** Of two that are as near to the pointer, the first is taken. */
export function makeHandles(): Handle[] {
  return [
    middle("ground", "move", new SphereGeometry(7, 16, 12)),
    middle("scale-all", "scale", new BoxGeometry(13, 13, 13)),
    ...(["z", "x", "y"] as const).flatMap(handlesOn),
  ];
}
