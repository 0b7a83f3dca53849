import { ArrowUp, X } from "lucide-react";
import type { ReactElement } from "react";
import type { Value } from "../api/declarations";
import { useServer } from "../state/server";
import { toast } from "../state/toasts";
import { IconButton } from "../ui/IconButton";
import { entryOf, removeEntry } from "./binding";
import { Swatch } from "./Color";
import { colorOf } from "./colors";
import { NameToAdd } from "./NameToAdd";
import { Expression } from "./plain";
import type { Spec, WidgetProps } from "./spec";
import { TextField } from "./TextField";
import { isTable } from "./values";

const ENTRY: Spec = { name: "entry", doc: "", kind: "expression", required: true };
const COLUMNS = ["density", "scale", "z", "color", "steepness", "seed"];

/** A table of expressions, or of other plain values. A terrain's materials also have colours, and an order. */
export function NamedValues({ label, spec, binding }: WidgetProps): ReactElement {
  const materials = useServer(({ state }) => (spec.name === "materials" ? state?.outline?.materials : undefined));
  const table = isTable(binding.value) ? binding.value : {};
  const entries = Object.entries(table);
  const replace = (next: [string, Value][]): Promise<boolean> => binding.set(Object.fromEntries(next));
  const rename = (index: number, name: string, value: Value): Promise<boolean> | boolean => {
    if (name === "" || Object.hasOwn(table, name)) {
      toast(name ? `"${name}" is there already; give another name` : "It needs a name", "error");
      return false;
    }
    return replace(entries.with(index, [name, value]));
  };
  const raise = (index: number): void =>
    void replace(entries.toSpliced(index - 1, 2, ...entries.slice(index - 1, index + 1).reverse()));
  const add = (name: string): void =>
    void binding.set({ ...table, [name]: materials && entries.length > 0 ? 0 : 1 }, name);
  return (
    <div className="stack">
      {entries.map(([name, value], index) => {
        const material = materials?.find((entry) => entry.name === name);
        return (
          <div key={name} className="named">
            <div className="line">
              {materials && <Swatch color={material && colorOf(material)} />}
              <TextField label={`Name of ${name}`} text={name} onCommit={(text) => rename(index, text.trim(), value)} />
              {materials && index > 0 && (
                <IconButton icon={ArrowUp} label={`Lay ${name} earlier`} onClick={() => raise(index)} />
              )}
              <IconButton icon={X} label={`Remove ${name}`} onClick={() => removeEntry(binding, table, name)} />
            </div>
            <Expression label={`${label} ${name}`} spec={ENTRY} binding={entryOf(binding, table, name)} />
          </div>
        );
      })}
      <NameToAdd
        label={`Add to ${label}`}
        taken={Object.keys(table)}
        suggestions={materials?.map(({ name }) => name) ?? (spec.name === "values" ? COLUMNS : [])}
        onAdd={add}
      />
    </div>
  );
}
