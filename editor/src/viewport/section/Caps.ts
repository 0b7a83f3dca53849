// Fills the cut through closed meshes. Past the plane, a line of sight leaves more solids than it enters just where it
// has crossed the plane inside one, and the stencil counts that.

import {
  BackSide,
  DecrementStencilOp,
  DoubleSide,
  FrontSide,
  Group,
  IncrementStencilOp,
  Mesh,
  NotEqualStencilFunc,
  type Object3D,
  PlaneGeometry,
  ShaderMaterial,
  type ShaderMaterialParameters,
  Vector3,
} from "three";
import type { Rig } from "../camera/Rig";
import { PLACING_GLSL } from "../draw/daylight";
import { Body } from "../draw/looks";
import { CUT_GLSL, thingsCut } from "./cutting";
import { SLACK_METRES, sectionPlane } from "./section";

const ORDER = { leaving: 2, entering: 3, fill: 4 };
/** The sheet is this many times as wide as what is looked at is far. */
const SHEET_DISTANCES = 40;

const vertexShader = `${PLACING_GLSL} void main() { show(position); }`;

function counter(parameters: ShaderMaterialParameters): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: thingsCut,
    vertexShader,
    fragmentShader: `${CUT_GLSL} varying vec3 place; void main() { dropIfCut(place); gl_FragColor = vec4(1.0); }`,
    colorWrite: false,
    depthTest: false,
    stencilWrite: true,
    ...parameters,
  });
}

const COUNTERS = [
  { renderOrder: ORDER.leaving, material: counter({ side: BackSide, stencilZPass: IncrementStencilOp }) },
  { renderOrder: ORDER.entering, material: counter({ side: FrontSide, stencilZPass: DecrementStencilOp }) },
];

const FILL = new ShaderMaterial({
  vertexShader,
  fragmentShader: /* glsl */ `
    #include <logdepthbuf_pars_fragment>
    void main() {
      #include <logdepthbuf_fragment>
      gl_FragColor = vec4(0.17, 0.18, 0.21, 1.0);
    }`,
  side: DoubleSide,
  stencilWrite: true,
  stencilFunc: NotEqualStencilFunc,
});

export class Caps {
  readonly group = new Group();
  private readonly counted = new Group();
  private readonly sheet = Object.assign(new Mesh(new PlaneGeometry(), FILL), { renderOrder: ORDER.fill });
  private edition?: number;

  constructor() {
    this.group.add(this.counted, this.sheet);
  }

  /** `meshes` holds groups of bodies, and `edition` changes with them. */
  update(meshes: Object3D, edition: number, rig: Rig): void {
    const plane = sectionPlane();
    this.group.visible = plane !== undefined;
    if (!plane) {
      return;
    }
    plane.projectPoint(rig.target, this.sheet.position).addScaledVector(plane.normal, SLACK_METRES);
    this.sheet.quaternion.setFromUnitVectors(new Vector3(0, 0, 1), plane.normal);
    this.sheet.scale.setScalar(SHEET_DISTANCES * Math.max(rig.distance, 10));
    if (edition !== this.edition) {
      this.edition = edition;
      this.count(meshes);
    }
  }

  private count(meshes: Object3D): void {
    this.counted.clear();
    for (const place of meshes.children) {
      for (const { geometry } of place.children.filter((child) => child instanceof Body)) {
        for (const { material, renderOrder } of COUNTERS) {
          const mesh = Object.assign(new Mesh(geometry, material), { renderOrder });
          mesh.position.copy(place.position);
          this.counted.add(mesh);
        }
      }
    }
  }
}
