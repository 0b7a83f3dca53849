import { type ReactElement, useRef } from "react";
import type { Binding } from "./binding";
import { Slider } from "./Slider";

interface Props {
  label: string;
  value: number;
  unit?: string;
  min?: number;
  max?: number;
  whole?: boolean;
  onChange: (value: number) => void;
}

/** A number that is the page's own, and in no file. */
export function PlainNumber({ label, value, whole, onChange, ...limits }: Props): ReactElement {
  const before = useRef<number>(undefined);
  const end = (): void => {
    before.current = undefined;
  };
  const binding: Binding = {
    value,
    set: (given) => {
      onChange(typeof given === "number" ? given : value);
      return Promise.resolve(true);
    },
    drag: (given) => {
      before.current ??= value;
      void binding.set(given);
    },
    end,
    cancel: () => {
      onChange(before.current ?? value);
      end();
    },
  };
  const kind = whole ? "integer" : "number";
  return <Slider label={label} spec={{ name: label, doc: "", kind, ...limits }} binding={binding} />;
}
