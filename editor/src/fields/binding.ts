// What ties a widget to a key of a file.

import { useEffect, useRef, useState } from "react";
import { unanswered } from "../api/client";
import type { Command, Given } from "../api/commands";
import type { Value } from "../api/declarations";
import { Gesture, send } from "../state/editing";
import { useServer } from "../state/server";
import { entryIn, isTable, type Table, tomlOf } from "./values";

/** A key of a file, and how to change it. `within` is a path of keys into its value. */
export interface Slot {
  written?: { value: Value; toml: string };
  /** Its command takes no such path. */
  whole?: boolean;
  command: (given: Given, within: string[]) => Command;
}

export interface Binding {
  value: Value | undefined;
  /** The value's text, where the file has it. */
  toml?: string;
  /** Resolves to whether it was taken. Of a table, `key` names the one entry that differs. */
  set: (value: Value | undefined, key?: string) => Promise<boolean>;
  /** Only a whole setting can be given as text. */
  setToml?: (toml: string) => Promise<boolean>;
  drag: (value: Value, key?: string) => void;
  end: () => void;
  cancel: () => void;
}

/** Shown in place of the file's value, from the change until the state of revision `until` has come. */
interface Local {
  value: Value | undefined;
  until?: number;
}

function commandFor(slot: Slot, value: Value | undefined, key?: string): Command {
  // Changing one entry leaves the lines and comments of the others alone.
  if (key !== undefined && !slot.whole && isTable(slot.written?.value)) {
    return slot.command({ value: entryIn(value, key) }, [key]);
  }
  return slot.command({ value }, []);
}

export function useBinding(slot: Slot, initial?: Value): Binding & { isSet: boolean } {
  const [local, setLocal] = useState<Local>();
  const gesture = useRef<Gesture>(undefined);
  const caughtUp = useServer(({ state }) => local?.until !== undefined && (state?.revision ?? 0) >= local.until);
  useEffect(() => {
    if (caughtUp) {
      setLocal((now) => (now === local ? undefined : now));
    }
  }, [caughtUp, local]);
  useEffect(() => () => void gesture.current?.end(), []);

  const holdUntil = (answered: Promise<unknown>, value: Value | undefined): void => {
    const mine = { value };
    setLocal(mine);
    void answered.then(() => setLocal((now) => (now === mine ? { value, until: unanswered().revision } : now)));
  };
  const dragged = useRef<{ from: Value | undefined; to: Value }>(undefined);
  const finish = (way: "end" | "cancel"): void => {
    if (gesture.current) {
      holdUntil(gesture.current[way](), way === "end" ? dragged.current?.to : dragged.current?.from);
      gesture.current = dragged.current = undefined;
    }
  };
  const shown = local && !caughtUp ? local : slot.written;
  return {
    value: shown?.value ?? initial,
    isSet: shown?.value !== undefined,
    toml: shown === slot.written ? slot.written?.toml : undefined,
    set: async (value, key) => {
      finish("end");
      const answer = send(commandFor(slot, value, key));
      holdUntil(answer, value);
      return (await answer) !== undefined;
    },
    setToml: async (toml) => (await send(slot.command({ toml }, []))) !== undefined,
    drag: (value, key) => {
      gesture.current ??= new Gesture();
      dragged.current = { from: dragged.current ? dragged.current.from : shown?.value, to: value };
      setLocal({ value });
      gesture.current.update(commandFor(slot, value, key));
    },
    end: () => finish("end"),
    cancel: () => finish("cancel"),
  };
}

/** A part of a value. `whole` puts it back in its place. */
export function partOf(
  binding: Binding,
  value: Value | undefined,
  whole: (part: Value) => Value,
  key?: string,
): Binding {
  return {
    value,
    set: async (part) => part !== undefined && binding.set(whole(part), key),
    drag: (part) => binding.drag(whole(part), key),
    end: binding.end,
    cancel: binding.cancel,
  };
}

export function itemOf(binding: Binding, list: Value[], index: number): Binding {
  return partOf(binding, list[index], (item) => list.with(index, item));
}

export function entryOf(binding: Binding, table: Table, key: string): Binding {
  return partOf(binding, entryIn(table, key), (entry) => ({ ...table, [key]: entry }), key);
}

export function removeEntry(binding: Binding, table: Table, key: string): void {
  const rest = Object.entries(table).filter(([other]) => other !== key);
  void (rest.length > 0 ? binding.set(Object.fromEntries(rest), key) : binding.set(undefined));
}

export function textOf({ value, toml }: Binding): string {
  if (Array.isArray(value) && value.length > 1 && value.every(isTable)) {
    return `[\n${value.map((table) => `  ${tomlOf(table)},\n`).join("")}]`;
  }
  return toml ?? (value === undefined ? "" : tomlOf(value));
}
