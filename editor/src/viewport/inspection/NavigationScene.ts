// The navigation mesh round what the camera looks at.

import { BufferAttribute, BufferGeometry, Group, Mesh, MeshBasicMaterial, type Vector3 } from "three";
import { ask } from "../../api/client";
import type { Navigation } from "../../api/tools/walls";

const STEP_METRES = 32;
// It follows the ground only to within a voxel.
const LIFT_METRES = 0.15;

function look(color: string, wireframe: boolean): MeshBasicMaterial {
  return new MeshBasicMaterial({
    color,
    wireframe,
    transparent: true,
    opacity: wireframe ? 0.3 : 0.55,
    depthWrite: false,
  });
}

const LOOKS = { largest: look("#1fa7e6", false), others: look("#f2762e", false), edges: look("#08324a", true) };

export class NavigationScene {
  readonly group = new Group();
  private readonly geometries: BufferGeometry[] = [];
  private askedFor = "";
  private asking = false;

  constructor(private readonly arrived: (triangles: number) => void) {}

  /** With no `focus`, it is hidden. */
  update(focus: Vector3 | undefined, version: number | undefined): void {
    this.group.visible = focus !== undefined;
    if (!focus || this.asking) {
      return;
    }
    const snapped = (metres: number): number => Math.round(metres / STEP_METRES) * STEP_METRES;
    const at: [number, number] = [snapped(focus.x), snapped(focus.y)];
    if (this.askedFor !== `${at} ${version}`) {
      this.askedFor = `${at} ${version}`;
      void this.fetch(at);
    }
  }

  private async fetch(at: [number, number]): Promise<void> {
    this.asking = true;
    // A world that cannot be built has its problems listed already.
    const navigation = await ask("navigation", { at }).catch(() => undefined);
    this.asking = false;
    this.show(navigation);
    this.arrived(navigation ? (navigation.largest.length + navigation.others.length) / 9 : 0);
  }

  private show(navigation: Navigation | undefined): void {
    this.group.clear();
    for (const geometry of this.geometries.splice(0)) {
      geometry.dispose();
    }
    if (!navigation) {
      return;
    }
    this.group.position.set(navigation.region[0], navigation.region[1], LIFT_METRES);
    for (const part of ["largest", "others"] as const) {
      const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(navigation[part], 3));
      this.geometries.push(geometry);
      this.group.add(new Mesh(geometry, LOOKS[part]), new Mesh(geometry, LOOKS.edges));
    }
  }
}
