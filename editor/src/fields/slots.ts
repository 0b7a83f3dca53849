// The places in a world's files that fields edit.

import type { Entry, Graph, GraphNode, Outline } from "../api/outline";
import type { Slot } from "./binding";
import { entryIn, tomlOf, writtenIn } from "./values";

export function nodeSlot(graph: Graph, node: GraphNode, key: string): Slot {
  return {
    written: writtenIn(node.settings, key),
    command: (given, within) => ({ do: "set", graph: graph.name, node: node.id, key: [key, ...within], ...given }),
  };
}

export function parameterSlot(graph: Graph, { name, settings }: Entry, key: string): Slot {
  return {
    written: writtenIn(settings, key),
    whole: true,
    command: (given) => ({ do: "set_parameter", graph: graph.name, name, key, ...given }),
  };
}

export function worldSlot(outline: Outline, key: string): Slot {
  return {
    written: writtenIn(outline.settings, key),
    whole: true,
    command: (given) => ({ do: "set_world", key, ...given }),
  };
}

export type EntryCommand = "set_asset" | "set_material" | "set_layer";

export function entrySlot(verb: EntryCommand, { name, settings }: Entry, key: string): Slot {
  return {
    written: writtenIn(settings, key),
    command: (given, within) => ({ do: verb, name, key: [key, ...within], ...given }),
  };
}

/** One of the values that a layer gives its network. */
export function networkSlot({ name, settings }: Entry, key: string): Slot {
  const value = entryIn(writtenIn(settings, "settings")?.value, key);
  return {
    written: value === undefined ? undefined : { value, toml: tomlOf(value) },
    command: (given, within) => ({ do: "set_layer", name, key: ["settings", key, ...within], ...given }),
  };
}
