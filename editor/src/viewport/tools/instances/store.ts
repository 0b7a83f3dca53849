// What the instance tool has selected, and how it is set. None of it is part of the world.

import type { Vector3 } from "three";
import { create } from "zustand";
import type { Scope } from "../../../api/tools/instances";
import type { GizmoMode } from "../../gizmo/Gizmo";
import type { Located } from "./located";

export const TOOL_NAME = "Instances";

export interface Placeable {
  kind: "asset" | "assembly";
  name: string;
}

export interface InstanceState {
  ids: ReadonlySet<string>;
  /** Those of them that are in the cells, while the tool is in hand. Only these are shown and edited. */
  selected: Located[];
  mode: GizmoMode;
  scope: Scope;
  snaps: boolean;
  /** Whether several turn and scale about their middle, and not each about its own pivot. */
  together: boolean;
  dragging: boolean;
  /** What the next click or drop places. */
  placing?: Placeable;
  /** While the selection is being saved as an assembly. */
  saving?: { picksPivot: boolean; pivot?: Vector3 };
}

export const useInstances = create<InstanceState>(() => ({
  ids: new Set(),
  selected: [],
  mode: "move",
  scope: "instance",
  snaps: false,
  together: true,
  dragging: false,
}));

/** The scope lasts while the selection stays within the same spawns, and so among the same assembly's parts. */
export function selectInstances(some: { id: string; node?: string }[]): void {
  const { selected, scope } = useInstances.getState();
  const spawns = new Set<string | undefined>(selected.map(({ node }) => node));
  const staysWithin = some.length > 0 && some.every(({ node }) => spawns.has(node));
  useInstances.setState({ ids: new Set(some.map(({ id }) => id)), scope: staysWithin ? scope : "instance" });
}
