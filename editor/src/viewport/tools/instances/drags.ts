// What a press of the instance tool may become.

import { Box2, type Ray, type Vector3 } from "three";
import type { InstanceChange } from "../../../api/tools/instances";
import { Gesture } from "../../../state/editing";
import type { Change, Gizmo } from "../../gizmo/Gizmo";
import { projector } from "../../gizmo/screen";
import { isCutAway } from "../../section/section";
import type { Cells } from "../../world/Cells";
import type { Pointer, ToolContext } from "../tool";
import { editCommand } from "./actions";
import { instancesWhere } from "./located";
import { selectInstances, useInstances } from "./store";

export interface Drag {
  move(pointer: Pointer): void;
  end(pointer: Pointer): void;
  cancel?(): void;
}

const STEPS = { metres: 1, degrees: 15, factor: 0.1 };

/** The ground sets the height of what slides over it, so only the upright arrow lifts. */
function changeFor({ handle, move, axis, degrees, scale }: Change): InstanceChange {
  if (handle.startsWith("turn")) {
    return { turn: axis.clone().multiplyScalar(degrees).toArray() };
  }
  return handle.startsWith("scale")
    ? { scale: scale.toArray() }
    : { move: [move.x, move.y, handle === "move-z" ? move.z : 0] };
}

/** Where a ray comes to be that high above the terrain. */
export function aboveGround(cells: Cells, ray: Ray, height: number): Vector3 | undefined {
  const lowered = ray.clone();
  lowered.origin.z -= height;
  const places = cells.grids().flatMap((grid) => grid.hit(lowered) ?? []);
  return places.sort((a, b) => a.distanceTo(lowered.origin) - b.distanceTo(lowered.origin))[0];
}

/** The gizmo has begun. Ctrl turns snapping about. */
export function pulling(gizmo: Gizmo): Drag {
  const gesture = new Gesture();
  const start = useInstances.getState();
  let sent = "";
  const stop = (): void => {
    gizmo.end();
    useInstances.setState({ dragging: false });
  };
  useInstances.setState({ dragging: true });
  return {
    move(pointer): void {
      gizmo.snapping = start.snaps !== (pointer.event.ctrlKey || pointer.event.metaKey) ? STEPS : {};
      const pulled = gizmo.drag(pointer);
      const change = pulled && changeFor(pulled);
      if (change && JSON.stringify(change) !== sent) {
        sent = JSON.stringify(change);
        gesture.update({ ...editCommand(change, start), anew: true });
      }
    },
    end(): void {
      void gesture.end();
      stop();
    },
    cancel(): void {
      void gesture.cancel();
      stop();
    },
  };
}

/** With Shift, it adds to the selection. */
export function boxing({ cells, rig }: ToolContext, start: Pointer, show: (pointer: Pointer) => void): Drag {
  return {
    move: show,
    end({ pixel }): void {
      const [box, project] = [new Box2().setFromPoints([start.pixel, pixel]), projector(rig)];
      const inside = instancesWhere(cells, (middle) => {
        const seen = project(middle);
        return seen !== undefined && box.containsPoint(seen) && !isCutAway(middle);
      });
      selectInstances([...(start.event.shiftKey ? useInstances.getState().selected : []), ...inside]);
    },
  };
}
