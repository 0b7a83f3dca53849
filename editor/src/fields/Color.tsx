import { type ReactElement, useEffect, useRef } from "react";
import { textOf } from "./binding";
import { hexOf } from "./colors";
import { placeholderOf, type WidgetProps } from "./spec";
import { TextField } from "./TextField";

export function Swatch({ color }: { color?: string }): ReactElement {
  return <span className="swatch" style={{ background: color }} />;
}

export function Color({ label, spec, binding }: WidgetProps): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  const hex = hexOf(binding.value);
  // React's onChange is each move in the picker. The browser's own event comes when it closes.
  useEffect(() => {
    const input = picker.current;
    input?.addEventListener("change", binding.end);
    return () => input?.removeEventListener("change", binding.end);
  }, [binding.end]);
  const commit = (typed: string): Promise<boolean> => {
    const text = typed.trim();
    if (text.startsWith("[") && binding.setToml) {
      return binding.setToml(text);
    }
    return binding.set(hexOf(`#${text}`) ?? (text || undefined));
  };
  return (
    <div className="line">
      <input
        ref={picker}
        type="color"
        className={hex ? "picker" : "picker blank"}
        aria-label={`Pick ${label}`}
        value={hex ?? "#808080"}
        onChange={({ target }) => binding.drag(target.value)}
        onBlur={binding.end}
      />
      <TextField
        label={label}
        text={typeof binding.value === "string" ? binding.value : textOf(binding)}
        placeholder={placeholderOf(spec)}
        onCommit={commit}
      />
    </div>
  );
}
