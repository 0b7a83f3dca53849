// Drags that change blocks which are there. Each step is sent as the whole change from the start.

import { Plane, Vector3 } from "three";
import { postCommand, reasonFor } from "../../../api/client";
import type { Answer, Command } from "../../../api/commands";
import type { BlockCommand, Parts } from "../../../api/tools/blocks";
import { useBlockSelection } from "../../../state/blockSelection";
import { type Block, selectedBlocks } from "../../../state/blocks";
import { Gesture } from "../../../state/editing";
import type { Rig } from "../../camera/Rig";
import type { Change, Gizmo } from "../../gizmo/Gizmo";
import { pixelSize } from "../../gizmo/screen";
import type { Pointer } from "../tool";
import { inMetres, type Label, onGrid, useBlockNotes } from "./options";
import { sizeOf, vector } from "./solids";

export interface Drag {
  move(pointer: Pointer): void;
  /** The button is let go, or pressed again. Returns whether the drag goes on. */
  advance(): boolean;
  cancel(): void;
}

/** A gesture whose refused steps leave the last good shape, and a note of why in place of toasts. */
export class Attempt {
  made: string[] = [];
  private readonly gesture = new Gesture((command) => this.post(command));
  private last?: string;

  step(command: BlockCommand, change?: Label): void {
    useBlockNotes.setState({ change });
    if (JSON.stringify(command) !== this.last) {
      this.last = JSON.stringify(command);
      this.gesture.update({ ...command, anew: true });
    }
  }

  async close(how: "end" | "cancel"): Promise<void> {
    useBlockNotes.setState({ change: undefined });
    await (this.last ? this.gesture[how]() : undefined);
    useBlockNotes.setState({ refusal: undefined });
  }

  private async post(command: Command): Promise<Answer | undefined> {
    try {
      const answer = await postCommand(command);
      this.made = answer.made;
      useBlockNotes.setState({ refusal: undefined });
      return answer;
    } catch (error) {
      useBlockNotes.setState({ refusal: reasonFor(error) });
      return undefined;
    }
  }
}

/** A line that points more nearly at the eye than this is followed by moving the pointer up and down. */
const END_ON = 0.97;

/** How far a pointer has gone from `start` along a line, in steps of the grid. */
export function ruler(
  start: Pointer,
  place: Vector3,
  way: Vector3,
  rig: Rig,
): (pointer: Pointer) => number | undefined {
  const sight = start.ray.direction;
  if (Math.abs(sight.dot(way)) > END_ON) {
    const metres = pixelSize(rig, place);
    return ({ pixel }) => onGrid((start.pixel.y - pixel.y) * metres);
  }
  const plane = new Plane().setFromNormalAndCoplanarPoint(sight.clone().projectOnPlane(way).normalize(), place);
  const along = ({ ray }: Pointer): number | undefined => ray.intersectPlane(plane, new Vector3())?.sub(place).dot(way);
  const from = along(start) ?? 0;
  return (pointer) => {
    const to = along(pointer);
    return to === undefined ? undefined : onGrid(to - from);
  };
}

function dragOf(move: (pointer: Pointer, attempt: Attempt) => void, done?: () => void): Drag {
  const attempt = new Attempt();
  const close = (how: "end" | "cancel"): false => {
    done?.();
    void attempt.close(how);
    return false;
  };
  return { move: (pointer) => move(pointer, attempt), advance: () => close("end"), cancel: () => close("cancel") };
}

function signed(metres: number): string {
  return `${metres > 0 ? "+" : ""}${inMetres(metres)}`;
}

/** `grabbed` is the face that the pointer is on, at `place`. With Ctrl, the faces are drawn out on new sides. */
export function pushing(
  { block, faces, grabbed, place }: { block: Block; faces: number[]; grabbed: number; place: Vector3 },
  start: Pointer,
  rig: Rig,
): Drag {
  const way = vector(block.faces[grabbed]?.normal ?? [0, 0, 1]);
  const measure = ruler(start, place, way, rig);
  const edit = start.event.ctrlKey || start.event.metaKey ? "extrude" : "push";
  return dragOf((pointer, attempt) => {
    const amount = measure(pointer);
    if (amount !== undefined) {
      const label = { place: place.clone().addScaledVector(way, amount), text: signed(amount) };
      attempt.step({ do: "reshape_block", block: block.id, faces, edit, amount }, label);
    }
  });
}

function stepFor(change: Change, blocks: Block[], parts?: Parts): [BlockCommand, string] {
  const { handle, move, pivot, axis, degrees, scale } = change;
  const ids = blocks.map(({ id }) => id);
  const [block] = blocks;
  if (handle.startsWith("turn")) {
    const turn = { pivot: pivot.toArray(), axis: axis.toArray(), degrees };
    return [{ do: "turn_blocks", blocks: ids, ...turn }, `${Number(degrees.toFixed(1))}°`];
  }
  if (handle.startsWith("scale") && block) {
    const size = sizeOf(block).multiply(scale);
    const along = "xyz".indexOf(handle.slice(-1));
    if (along >= 0) {
      size.setComponent(along, onGrid(size.getComponent(along)) || size.getComponent(along));
    }
    const text = along >= 0 ? inMetres(size.getComponent(along)) : `× ${Number(scale.x.toFixed(2))}`;
    return [{ do: "reshape_block", block: block.id, edit: "resize", size: size.toArray() }, text];
  }
  const by = move.toArray();
  const text = handle.startsWith("move") ? signed(move.dot(axis)) : inMetres(move.length());
  return parts && block
    ? [{ do: "reshape_block", block: block.id, ...parts, edit: "move", by }, text]
    : [{ do: "move_blocks", blocks: ids, by }, text];
}

/** Of a gizmo whose drag has begun. */
export function transforming(gizmo: Gizmo): Drag {
  const [blocks, { parts }] = [selectedBlocks(), useBlockSelection.getState()];
  const move = (pointer: Pointer, attempt: Attempt): void => {
    const change = gizmo.drag(pointer);
    if (change) {
      const [command, text] = stepFor(change, blocks, parts);
      attempt.step(command, { place: change.pivot.clone().add(change.move), text });
    }
  };
  return dragOf(move, () => gizmo.end());
}
