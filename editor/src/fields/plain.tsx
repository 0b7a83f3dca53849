// The widgets that are one plain control.

import { Dice5 } from "lucide-react";
import { type ReactElement, useContext } from "react";
import { IconButton } from "../ui/IconButton";
import { textOf } from "./binding";
import { among, namesIn } from "./completion";
import { FieldScope, placeholderOf, type WidgetProps } from "./spec";
import { TextField } from "./TextField";
import { isReference, isTexts, numberFrom } from "./values";

export function Toggle({ label, binding }: WidgetProps): ReactElement {
  return (
    <input
      type="checkbox"
      className="toggle"
      aria-label={label}
      checked={binding.value === true}
      onChange={({ target }) => void binding.set(target.checked)}
    />
  );
}

export function Choice({ label, spec, binding }: WidgetProps): ReactElement {
  const value = String(binding.value ?? "");
  const choices = spec.choices ?? [];
  return (
    <select aria-label={label} value={value} onChange={({ target }) => void binding.set(target.value || undefined)}>
      {(spec.otherwise !== undefined || value === "") && <option value="">{placeholderOf(spec)}</option>}
      {[...new Set(value === "" ? choices : [...choices, value])].map((choice) => (
        <option key={choice} value={choice}>
          {choice}
        </option>
      ))}
    </select>
  );
}

export function Text({ label, spec, binding }: WidgetProps): ReactElement {
  const { graph } = useContext(FieldScope);
  return (
    <TextField
      label={label}
      text={String(binding.value ?? "")}
      placeholder={placeholderOf(spec)}
      complete={(typed) => namesIn(graph, false)(typed) ?? among(spec.likely ?? [])(typed)}
      onCommit={(text) => binding.set(text || undefined)}
    />
  );
}

/** Several texts or wires, with commas between them. */
export function Texts({ label, spec, binding }: WidgetProps): ReactElement {
  const { graph } = useContext(FieldScope);
  const commit = (text: string): Promise<boolean> => {
    const items = text.split(",").flatMap((item) => item.trim() || []);
    const isOne = items.length < 2 && (spec.kind === "wires" || items.every(isReference));
    return binding.set(isOne ? items[0] : items);
  };
  return (
    <TextField
      label={label}
      text={isTexts(binding.value) ? binding.value.join(", ") : String(binding.value ?? "")}
      look={spec.kind === "wires" ? "code" : undefined}
      placeholder={placeholderOf(spec)}
      complete={namesIn(graph, false)}
      onCommit={commit}
    />
  );
}

export function Expression({ label, spec, binding }: WidgetProps): ReactElement {
  const { graph } = useContext(FieldScope);
  const commit = (typed: string): Promise<boolean> => {
    const text = typed.trim();
    const isBoolean = text === "true" || text === "false";
    return binding.set(isBoolean ? text === "true" : (numberFrom(text) ?? (text || undefined)));
  };
  return (
    <TextField
      label={label}
      text={typeof binding.value === "string" ? binding.value : textOf(binding)}
      look="lines"
      placeholder={placeholderOf(spec)}
      complete={namesIn(graph)}
      onCommit={commit}
    />
  );
}

/** Any value, as the file has it. A reference needs no quotes. */
export function Toml({ label, spec, binding }: WidgetProps): ReactElement {
  const { graph } = useContext(FieldScope);
  const commit = (typed: string): Promise<boolean> => {
    const text = typed.trim();
    const isBare = text === "" || /^(@|\$|not )/.test(text);
    return isBare || !binding.setToml ? binding.set(text || undefined) : binding.setToml(text);
  };
  return (
    <TextField
      label={label}
      text={isReference(binding.value) ? binding.value : textOf(binding)}
      look="lines"
      placeholder={placeholderOf(spec)}
      complete={namesIn(graph, false)}
      onCommit={commit}
    />
  );
}

/** It goes as text, since a JavaScript number has only 53 of its 64 bits. */
export function Seed({ label, spec, binding }: WidgetProps): ReactElement {
  const { graph } = useContext(FieldScope);
  const commit = (typed: string): Promise<boolean> => {
    const text = typed.trim();
    const whole = /^-?\d+$/.test(text) ? BigInt(text) : undefined;
    const fitsToml = whole !== undefined && BigInt.asIntN(64, whole) === whole;
    return fitsToml && binding.setToml ? binding.setToml(String(whole)) : binding.set(text || undefined);
  };
  return (
    <div className="line">
      <TextField
        label={label}
        text={typeof binding.value === "string" ? binding.value || '""' : textOf(binding)}
        placeholder={placeholderOf(spec)}
        complete={namesIn(graph, false)}
        onCommit={commit}
      />
      <IconButton
        icon={Dice5}
        label="Roll a new seed"
        onClick={() => void binding.set(1 + Math.floor(Math.random() * 999_999))}
      />
    </div>
  );
}
