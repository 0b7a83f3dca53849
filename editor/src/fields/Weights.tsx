import { Plus, X } from "lucide-react";
import type { ReactElement } from "react";
import type { Value } from "../api/declarations";
import { useServer } from "../state/server";
import { IconButton } from "../ui/IconButton";
import { MenuButton, type MenuItem } from "../ui/MenuButton";
import { entryOf, removeEntry } from "./binding";
import { Swatch } from "./Color";
import { useAssetColors } from "./colors";
import { Slider } from "./Slider";
import type { Spec, WidgetProps } from "./spec";
import { isTable, type Table } from "./values";

const WEIGHT: Spec = { name: "weight", doc: "", kind: "number", min: 0 };

/** A name that is listed twice weighs twice as much. */
function weightsOf(value: Value | undefined): Table {
  if (isTable(value)) {
    return value;
  }
  const names = [value ?? []].flat().map(String);
  return Object.fromEntries(names.map((name) => [name, names.filter((other) => other === name).length]));
}

/** Assets, each with its weight and the share that this gives it. */
export function Weights({ label, binding }: WidgetProps): ReactElement {
  const declared = useServer(({ state }) => state?.outline?.assets);
  const library = useServer(({ state }) => state?.outline?.libraryAssets);
  const colorOf = useAssetColors();
  const weights = weightsOf(binding.value);
  const entries = Object.entries(weights);
  const total = entries.reduce((sum, [, weight]) => sum + (typeof weight === "number" ? weight : Number.NaN), 0);
  const offer = (name: string, note?: string): MenuItem => ({
    label: name,
    note,
    mark: <Swatch color={colorOf(name)} />,
    run: () => void binding.set({ ...weights, [name]: 1 }, name),
  });
  const offers = [
    ...(declared ?? []).map(({ name }) => offer(name)),
    ...(library ?? []).map((name) => offer(name, "library")),
  ];
  const remove = (name: string): void => removeEntry(binding, weights, name);
  return (
    <div className="stack">
      {entries.map(([name, weight]) => (
        <div key={name} className="weight">
          <Swatch color={colorOf(name)} />
          <span className="name" title={name}>
            {name}
          </span>
          <Slider label={`${label} ${name}`} spec={WEIGHT} binding={entryOf(binding, weights, name)} />
          <span className="share">{total > 0 && `${Math.round((100 * Number(weight)) / total)}%`}</span>
          <IconButton icon={X} label={`Remove ${name}`} disabled={entries.length === 1} onClick={() => remove(name)} />
        </div>
      ))}
      <MenuButton
        label={`Add to ${label}`}
        className="quiet add"
        items={offers.filter((item) => !Object.hasOwn(weights, item.label))}
      >
        <Plus /> Add an asset
      </MenuButton>
    </div>
  );
}
