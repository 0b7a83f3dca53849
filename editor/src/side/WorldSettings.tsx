import type { ReactElement } from "react";
import type { Outline } from "../api/outline";
import { Field } from "../fields/Field";
import { worldSlot } from "../fields/slots";
import type { Spec } from "../fields/spec";
import { Section } from "./Section";

const SPECS: Spec[] = [
  {
    name: "bounds",
    kind: "region",
    min: -1e8,
    max: 1e8,
    unit: "m",
    otherwise: "endless",
    doc: "What is built. Widening it changes nothing that was there.",
  },
  {
    name: "spacing",
    kind: "number",
    default: 1,
    min: 0.001,
    max: 1e5,
    unit: "m",
    doc: "Between the samples of every raster, and so of the terrain.",
  },
  {
    name: "cell_size",
    kind: "number",
    default: 256,
    min: 0.01,
    max: 1e7,
    unit: "m",
    doc: "The side of the squares that group the output.",
  },
  { name: "seed", kind: "seed", default: 0, doc: "A whole number that varies everything random." },
];

export function WorldSettings({ outline }: { outline: Outline }): ReactElement {
  return (
    <Section title="World settings">
      {SPECS.map((spec) => (
        <Field key={spec.name} spec={spec} slot={worldSlot(outline, spec.name)} />
      ))}
    </Section>
  );
}
