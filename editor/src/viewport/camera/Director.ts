// Chooses the view until the user does, remembers it for a reload, and tells the server of it.

import { Box3, Vector3 } from "three";
import { setView } from "../../api/client";
import type { StateMessage, StatusMessage } from "../../api/messages";
import { useServer } from "../../state/server";
import type { Haste } from "../draw/Pacer";
import { useViewSettings } from "../settings";
import type { Cells } from "../world/Cells";
import type { Picker } from "../world/Picker";
import { frame, frameFirst } from "./framing";
import type { CameraMode, Pose, Rig } from "./Rig";

const UNBOUNDED_METRES = 256;
const ROOM_METRES = 3;

function storageKey(): string {
  return `croft.camera.${useServer.getState().state?.name}`;
}

function remembered(): Pose | undefined {
  try {
    const pose: Pose = JSON.parse(sessionStorage.getItem(storageKey()) ?? "");
    const numbers = [pose.target[0], pose.target[1], pose.target[2], pose.heading, pose.tilt, pose.distance];
    return numbers.every(Number.isFinite) ? pose : undefined;
  } catch {
    return undefined;
  }
}

function remember(pose: Pose): void {
  try {
    sessionStorage.setItem(storageKey(), JSON.stringify(pose));
  } catch {
    // The browser allows no storage, so a reload shows the first view.
  }
}

export class Director {
  private chosen = false;
  private framedFor?: string;

  constructor(
    private readonly rig: Rig,
    private readonly world: { cells: Cells; picker: Picker },
    private readonly redraw: (haste: Haste) => void,
  ) {}

  /** The first view is chosen from the bounds, and again when the cells have come. */
  follow(message: StateMessage | StatusMessage): void {
    const isFirst = this.framedFor === undefined;
    if (message.kind === "status" && (isFirst || message.working)) {
      return;
    }
    const { cells } = this.world;
    const content = cells.grids().length > 0 ? "terrain" : cells.held.size > 0 ? "things" : "nothing";
    const key = JSON.stringify([useServer.getState().state?.outline?.bounds, content]);
    const pose = isFirst ? remembered() : undefined;
    if (pose) {
      this.rig.take(pose);
      this.chosen = true;
    }
    if (key !== this.framedFor) {
      this.framedFor = key;
      if (!this.chosen) {
        frameFirst(this.rig, this.worldBox(), cells.heightAt);
        this.clearGround();
      }
      this.announce("soon");
    }
  }

  /** The user has moved the rig. */
  moved(): void {
    this.chosen = true;
    remember(this.rig.pose());
    this.announce();
  }

  announce(haste: Haste = "now"): void {
    const { rig } = this;
    setView({ eye: rig.eye().toArray(), focus: rig.target.toArray(), budget: useViewSettings.getState().budget });
    this.redraw(haste);
  }

  /** Puts the pivot on what is in the middle of the view. */
  settle(): void {
    const hit = this.world.picker.pick(this.rig.middleRay());
    // Towards the horizon the grid is met at any distance.
    if (hit && (hit.kind !== "floor" || hit.place.distanceTo(this.rig.target) < 3 * this.rig.distance)) {
      this.rig.focusOn(hit.place);
    }
  }

  /** Tilts the view down until the eye is out of any hill. */
  clearGround(): void {
    const { rig } = this;
    const isBuried = ({ x, y, z }: Vector3): boolean => z < (this.world.cells.heightAt(x, y) ?? -Infinity) + 0.2;
    while (rig.mode === "orbit" && rig.tilt < 89 && isBuried(rig.eye()) && !isBuried(this.aboveTarget())) {
      rig.turn(0, 0.25, "target");
    }
  }

  setMode(mode: CameraMode): void {
    this.settle();
    this.rig.mode = mode;
    this.clearGround();
    this.moved();
  }

  faceNorth(): void {
    this.rig.heading = 0;
    this.clearGround();
    this.moved();
  }

  /** By default, the whole world. */
  show(box: Box3 = this.worldBox()): void {
    this.rig.tilt = Math.max(this.rig.tilt, 20);
    frame(this.rig, box);
    this.clearGround();
    this.moved();
  }

  private aboveTarget(): Vector3 {
    return this.rig.target.clone().setZ(this.rig.target.z + Math.min(this.rig.distance, 2));
  }

  /** Without a terrain, the bounds may be far wider than the little that stands in them. */
  private worldBox(): Box3 {
    const ground = this.world.cells.groundBox();
    const things = ground.isEmpty() ? this.world.cells.thingsBox() : new Box3();
    if (!things.isEmpty()) {
      return things.expandByScalar(ROOM_METRES);
    }
    const [low, high] = ground.isEmpty() ? [0, 0] : [ground.min.z, ground.max.z];
    const half = UNBOUNDED_METRES / 2;
    const [west, south, east, north] = useServer.getState().state?.outline?.bounds ?? [-half, -half, half, half];
    return new Box3(new Vector3(west, south, low), new Vector3(east, north, high));
  }
}
