// Handles that move, turn and scale. It changes nothing itself: a tool gives it the pointer, and is told the change.

import { DoubleSide, Group, Mesh, MeshBasicMaterial, Quaternion, type Vector2, Vector3 } from "three";
import type { Rig } from "../camera/Rig";
import type { Pointer, ToolContext } from "../tools/tool";
import { type GizmoMode, type Handle, type HandleName, makeHandles } from "./handles";
import { type Change, GRAZING, type Pull, pullOf, type Snapping } from "./pulls";
import { distanceToPath, isInside, pixelSize, projector } from "./screen";

export type { Change, GizmoMode, HandleName, Snapping };

export interface Stance {
  pivot: Vector3;
  mode: GizmoMode;
  /** Its axes; by default, the world's. */
  frame?: Quaternion;
  /** Handles that mean nothing for what is selected. */
  without?: HandleName[];
}

const GRAB_PIXELS = { middle: 11, other: 8 };
const LIT = 0xffd84a;
const ABOVE_MARKS = 20;
/** An arrow that points more nearly at the eye than this is hidden. */
const END_ON = 0.985;

const paints = new Map<string, MeshBasicMaterial>();

function paint(color: number, opacity: number): MeshBasicMaterial {
  const key = `${color} ${opacity}`;
  const material =
    paints.get(key) ?? new MeshBasicMaterial({ color, opacity, transparent: true, depthTest: false, side: DoubleSide });
  paints.set(key, material);
  return material;
}

/** A group that is arranged whenever it is about to be drawn, since the camera may have moved. */
class Arranged extends Group {
  constructor(private readonly arrange: () => void) {
    super();
  }

  override updateMatrixWorld(force?: boolean): void {
    this.arrange();
    super.updateMatrixWorld(force);
  }
}

export class Gizmo {
  snapping: Snapping = {};
  /** What the `ground` handle slides over. */
  ground = (pointer: Pointer): Vector3 | undefined => pointer.pick(["ground"])?.place;
  private readonly rig: Rig;
  private readonly group = new Arranged(() => this.arrange());
  private readonly parts = makeHandles().map((handle) => ({
    handle,
    meshes: handle.shapes.map((shape) => new Mesh(shape)),
  }));
  private stance?: Stance;
  private lit?: Handle;
  private held?: { pull: Pull; change: Change; stance: Stance };

  constructor(private readonly context: ToolContext) {
    this.rig = context.rig;
    for (const mesh of this.parts.flatMap(({ meshes }) => meshes)) {
      mesh.renderOrder = ABOVE_MARKS;
      this.group.add(mesh);
    }
  }

  get isDragging(): boolean {
    return this.held !== undefined;
  }

  /** With none, it is hidden. During a drag it follows the drag, and stands here afterwards. */
  show(stance?: Stance): void {
    this.stance = stance;
    this.context.marks.add(this.group);
    this.context.redraw();
  }

  /** Lights the handle under the pointer, and says whether there is one. */
  hover(pointer?: Pointer): boolean {
    const handle = this.held ? this.lit : pointer && this.handleAt(pointer.pixel);
    if (handle !== this.lit) {
      this.lit = handle;
      this.context.redraw();
    }
    return handle !== undefined;
  }

  /** Takes the handle under the pointer, or the one that is named. Returns whether a drag began. */
  begin(start: Pointer, name?: HandleName): boolean {
    const { stance, rig, ground } = this;
    const handle = name ? this.parts.find((part) => part.handle.name === name)?.handle : this.handleAt(start.pixel);
    if (!handle || !stance) {
      return false;
    }
    const [pivot, frame] = [stance.pivot.clone(), stance.frame?.clone() ?? new Quaternion()];
    const axis = handle.axis.clone().applyQuaternion(frame);
    const still = { move: new Vector3(), turn: new Quaternion(), degrees: 0, scale: new Vector3(1, 1, 1) };
    this.lit = handle;
    this.held = {
      pull: pullOf({ handle, pivot, frame, axis, start, rig, ground }),
      change: { handle: handle.name, pivot, axis, ...still },
      stance: { ...stance, pivot, frame },
    };
    this.context.redraw();
    return true;
  }

  /** The whole change since `begin`, if a drag is under way. */
  drag(pointer: Pointer): Change | undefined {
    const { held } = this;
    if (held) {
      held.change = { ...held.change, ...held.pull(pointer, this.snapping) };
      this.context.redraw();
    }
    return held?.change;
  }

  /** Ends a drag, whether it is kept or cancelled. */
  end(): void {
    this.held = undefined;
    this.lit = undefined;
    this.context.redraw();
  }

  private isShown({ name, mode, form, axis }: Handle, stance: Stance): boolean {
    const sight = this.rig.mode === "top" ? this.rig.forward() : stance.pivot.clone().sub(this.rig.eye()).normalize();
    const facing = Math.abs(sight.dot(axis.clone().applyQuaternion(stance.frame ?? new Quaternion())));
    const isUsable = form === "plane" ? facing > 2 * GRAZING : form === "ring" || form === "middle" || facing < END_ON;
    return mode === stance.mode && isUsable && !stance.without?.includes(name);
  }

  private handleAt(pixel: Vector2): Handle | undefined {
    const { stance, rig } = this;
    if (!stance) {
      return undefined;
    }
    const [project, size] = [projector(rig), pixelSize(rig, stance.pivot)];
    const placed = (place: Vector3): Vector3 =>
      place
        .clone()
        .applyQuaternion(stance.frame ?? new Quaternion())
        .multiplyScalar(size)
        .add(stance.pivot);
    let nearest: { handle?: Handle; distance: number } = { distance: GRAB_PIXELS.other };
    for (const { handle } of this.parts.filter((part) => size > 0 && this.isShown(part.handle, stance))) {
      const path = handle.path.flatMap((place) => project(placed(place)) ?? []);
      const away = distanceToPath(pixel, path);
      const isOn =
        handle.form === "middle" ? away < GRAB_PIXELS.middle : handle.form === "plane" && isInside(pixel, path);
      const distance = isOn ? 0 : away;
      nearest = distance < nearest.distance ? { handle, distance } : nearest;
    }
    return nearest.handle;
  }

  private arrange(): void {
    const { group, held, lit } = this;
    const stance = held?.stance ?? this.stance;
    const pivot = stance?.pivot.clone().add(held?.change.move ?? new Vector3());
    const size = pivot ? pixelSize(this.rig, pivot) : 0;
    group.visible = size > 0;
    if (!stance || !pivot) {
      return;
    }
    group.position.subVectors(pivot, this.context.marks.position);
    group.quaternion.copy(stance.frame ?? new Quaternion());
    group.scale.setScalar(size);
    for (const { handle, meshes } of this.parts) {
      for (const mesh of meshes) {
        mesh.visible = held ? handle === lit : this.isShown(handle, stance);
        mesh.material = paint(handle === lit ? LIT : handle.color, handle.form === "plane" ? 0.55 : 1);
      }
    }
  }
}
