// What the outline says of a layer, and the order in which layers are listed.

import type { Entry, Outline } from "../api/outline";
import { isTable, writtenIn } from "../fields/values";
import { send } from "../state/editing";
import type { Layer } from "./LayerFields";

export interface Group {
  /** Empty for the layers that have none, and so mix with all. */
  name: string;
  /** From the one that takes the ground from all the others. */
  layers: Layer[];
}

export function textIn(layer: Layer, key: string): string {
  return String(writtenIn(layer.settings, key)?.value ?? "");
}

export function isHidden(layer: Layer): boolean {
  return writtenIn(layer.settings, "hidden")?.value === true;
}

export function setHidden({ name }: Layer, hidden: boolean): void {
  void send({ do: "set_layer", name, key: ["hidden"], value: hidden || undefined });
}

export function outerLayersOf(layer: Layer): string[] {
  return [writtenIn(layer.settings, "within")?.value ?? []].flat().map(String);
}

/** Later groups, which tend to lie within earlier ones, come first. */
export function groupsOf(layers: Layer[]): Group[] {
  const priority = (layer: Layer): number => Number(textIn(layer, "priority")) || 0;
  const names = [...new Set(["", ...layers.map((layer) => textIn(layer, "group"))])].reverse();
  return names
    .map((name) => ({
      name,
      layers: layers
        .filter((layer) => textIn(layer, "group") === name)
        .sort((a, b) => priority(a) - priority(b))
        .reverse(),
    }))
    .filter((group) => group.layers.length > 0);
}

/** The terrain's materials whose mask is that layer and no more. */
export function materialsOf(outline: Outline, { name }: Layer): Entry[] {
  const laid = (outline.graphs[0]?.nodes ?? [])
    .filter(({ type }) => type === "terrain")
    .flatMap(({ settings }) => writtenIn(settings, "materials")?.value ?? [])
    .flatMap((table) => (isTable(table) ? Object.entries(table) : []))
    .filter(([, mask]) => mask === `@${name}` || mask === `@\`${name}\``);
  return outline.materials.filter((material) => laid.some(([key]) => key === material.name));
}
