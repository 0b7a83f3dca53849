// The commands that act on the selection.

import type { Vector3 } from "three";
import type { Command } from "../../../api/commands";
import type { AssemblyContents, InstanceChange, InstanceName } from "../../../api/tools/instances";
import { send } from "../../../state/editing";
import { toast } from "../../../state/toasts";
import { type Located, meanOf } from "./located";
import { type InstanceState, type Placeable, selectInstances, useInstances } from "./store";

export function nameOf({ id, position }: Located): InstanceName {
  return { id, near: [position.x, position.y] };
}

export function middleOf(selected: Located[]): Vector3 {
  return meanOf(selected.map(({ position }) => position));
}

/** Only what is even in plan can swing places about the middle. A whole copy always swings, so as to stay in hand. */
export function editCommand(change: InstanceChange, { selected, scope, together }: InstanceState): Command {
  const { turn, scale } = change;
  const isEven = turn ? turn[0] === 0 && turn[1] === 0 : scale?.every((factor) => factor === scale[0]);
  const { x, y } = middleOf(selected);
  const swings = isEven && (scope === "copy" || (together && selected.length > 1));
  return {
    do: "edit_instances",
    instances: selected.map(nameOf),
    scope,
    ...change,
    about: swings ? [x, y] : undefined,
  };
}

/** Resolves to whether it was done. */
export async function editSelection(change: InstanceChange): Promise<boolean> {
  const state = useInstances.getState();
  const scope = change.pin ? "instance" : state.scope;
  return state.selected.length > 0 && (await send(editCommand(change, { ...state, scope }))) !== undefined;
}

export async function deleteSelection(): Promise<void> {
  const { ids, dragging } = useInstances.getState();
  if (!dragging && (await editSelection({ delete: true })) && useInstances.getState().ids === ids) {
    selectInstances([]);
  }
}

export async function bakeSelection(): Promise<void> {
  const answer = await send({ do: "bake_instances", instances: useInstances.getState().selected.map(nameOf) });
  if (answer) {
    toast(`Baked to ${answer.made.join(", ")}. The rules no longer change what stands in that rectangle.`);
  }
}

/** `at` has its z from the ground. */
export async function place({ kind, name }: Placeable, at: Vector3): Promise<void> {
  const inMillimetres = at.clone().multiplyScalar(1000).round().divideScalar(1000).toArray();
  const answer = await send(
    kind === "asset"
      ? { do: "place_instance", asset: name, at: inMillimetres }
      : { do: "place_assembly", name, at: inMillimetres },
  );
  selectInstances(kind === "asset" ? (answer?.made ?? []).map((id) => ({ id })) : []);
}

/** A block's id is its file's path, a slash and its name. */
export function blocksNamed(ids: readonly string[]): AssemblyContents["blocks"] {
  return ids.flatMap((id) => {
    const [, file, name] = /^(.*?\.toml)\/(.*)$/s.exec(id) ?? [];
    return file && name ? [{ file, name }] : [];
  });
}

export function tagsIn(text: string): string[] {
  return [...new Set(text.split(/[\s,]+/).filter(Boolean))];
}
