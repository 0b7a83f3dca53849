// What a tool is. To add one, write its file and name it in tools.ts.

import type { LucideIcon } from "lucide-react";
import type { ReactElement } from "react";
import type { Box3, Group, Ray, Vector2 } from "three";
import type { Director } from "../camera/Director";
import type { Rig } from "../camera/Rig";
import type { Cells } from "../world/Cells";
import type { Hit, Pickable } from "../world/Picker";

export interface Pointer {
  event: PointerEvent;
  pixel: Vector2;
  ray: Ray;
  /** The nearest of those kinds; by default, ground and meshes. */
  pick(kinds?: Pickable[]): Hit | undefined;
}

/** Where something that is dragged in from the page is pointed. */
export type Aim = Omit<Pointer, "event">;

export interface ToolContext {
  /** The tool's own objects, with their places in the world. It is emptied when the tool is put down. */
  marks: Group;
  rig: Rig;
  /** To be told if the tool moves the rig. */
  director: Director;
  cells: Cells;
  redraw(): void;
}

/** A tool in hand. It gets the left button, unless Alt is held. */
export interface Tool {
  /** True takes the drag, which otherwise moves the camera. */
  down?(pointer: Pointer): boolean;
  /** During its own drag, and while no button is held. */
  move?(pointer: Pointer): void;
  /** Ends its own drag. */
  up?(pointer: Pointer): void;
  /** A press that it did not take, and that did not move. */
  click?(pointer: Pointer): void;
  /** Something is dragged over the viewport from elsewhere on the page. True if it may be dropped there. */
  carry?(aim: Aim): boolean;
  drop?(aim: Aim): void;
  /** The pointer has left the viewport. */
  leave?(): void;
  /** Escape was pressed, its drag was broken off, or it is being put down. */
  cancel?(): void;
  /** Before a frame is drawn, if the terrain has changed. */
  groundChanged?(): void;
  /** Around what it has selected, for the camera to frame. */
  selectionBox?(): Box3 | undefined;
  dispose?(): void;
}

export interface ToolType {
  name: string;
  icon: LucideIcon;
  shortcut: string;
  /** One line. */
  hint: string;
  /** Whether most drags are its own, so that the camera needs Alt. */
  takesDrags?: boolean;
  /** Whether the ground is drawn with contours while it is in hand. */
  showsContours?: boolean;
  take(context: ToolContext): Tool;
  /** Shown at the right of the viewport while it is in hand. */
  Panel?: () => ReactElement | null;
}
