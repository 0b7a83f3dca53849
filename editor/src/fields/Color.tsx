import { type ReactElement, type RefObject, useEffect, useRef } from "react";
import { textOf } from "./binding";
import { hexOf } from "./colors";
import { placeholderOf, type WidgetProps } from "./spec";
import { TextField } from "./TextField";

export function Swatch({ color }: { color?: string }): ReactElement {
  return <span className="swatch" style={{ background: color }} />;
}

/** For a colour input. React's onChange is each move in its picker; the browser's own event comes at its close. */
export function usePicker(onClose: () => void): RefObject<HTMLInputElement | null> {
  const picker = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const input = picker.current;
    input?.addEventListener("change", onClose);
    return () => input?.removeEventListener("change", onClose);
  }, [onClose]);
  return picker;
}

export function Color({ label, spec, binding }: WidgetProps): ReactElement {
  const picker = usePicker(binding.end);
  const hex = hexOf(binding.value);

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
