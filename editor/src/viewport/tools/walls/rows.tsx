// The rows of the wall tool's and the walk's panels.

import type { ReactElement, ReactNode } from "react";
import type { Command } from "../../../api/commands";
import { useBinding } from "../../../fields/binding";
import { PlainNumber } from "../../../fields/PlainNumber";
import { Slider } from "../../../fields/Slider";

export interface NumberProps {
  label: string;
  value: number;
  min?: number;
  max?: number;
  unit?: string;
  whole?: boolean;
}

export function Row({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <div className="plan-row">
      <span>{label}</span>
      {children}
    </div>
  );
}

/** A number of the tool's own. */
export function ChoiceRow(props: NumberProps & { onChange: (value: number) => void }): ReactElement {
  return (
    <Row label={props.label}>
      <PlainNumber unit="m" {...props} />
    </Row>
  );
}

/** A number of the world's. A drag of it is one step of undo. */
export function WrittenRow(props: NumberProps & { command: (value: number) => Command }): ReactElement {
  const { label, value, command, whole, unit = "m", min, max } = props;
  const binding = useBinding({
    written: { value, toml: String(value) },
    command: (given) => command(typeof given.value === "number" ? given.value : value),
  });
  return (
    <Row label={label}>
      <Slider
        label={label}
        spec={{ name: label, doc: "", kind: whole ? "integer" : "number", unit, min, max }}
        binding={binding}
      />
    </Row>
  );
}

export function CheckRow(props: { label: string; checked: boolean; onChange: (on: boolean) => void }): ReactElement {
  return (
    <label className="plan-row">
      <span>{props.label}</span>
      <input type="checkbox" checked={props.checked} onChange={({ target }) => props.onChange(target.checked)} />
    </label>
  );
}
