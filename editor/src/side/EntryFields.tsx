import type { ReactElement } from "react";
import type { Entry } from "../api/outline";
import { Field } from "../fields/Field";
import { type EntryCommand, entrySlot } from "../fields/slots";
import { FieldScope, type Spec } from "../fields/spec";

/** The keys of an asset or a material: those of `specs`, and then any others that it has. */
export function EntryFields({ verb, entry, specs }: { verb: EntryCommand; entry: Entry; specs: Spec[] }): ReactElement {
  const others = entry.settings
    .filter(({ key }) => !specs.some(({ name }) => name === key))
    .map(({ key }): Spec => ({ name: key, doc: "", kind: "data" }));
  return (
    <FieldScope value={{ file: entry.file }}>
      {[...specs, ...others].map((spec) => (
        <Field key={spec.name} spec={spec} slot={entrySlot(verb, entry, spec.name)} />
      ))}
    </FieldScope>
  );
}
