import { type ReactElement, type Ref, useContext, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Binding } from "./binding";
import { namesIn } from "./completion";
import { clamp, type Scale, scaleFor } from "./scale";
import { onKeyDown, onKeyUp, onPress, type Slide } from "./sliding";
import { FieldScope, placeholderOf, type Spec, type WidgetProps } from "./spec";
import { TextField } from "./TextField";
import { commitNumber } from "./typedNumber";

interface Props extends WidgetProps {
  /** Shown before the number, such as "x". */
  prefix?: string;
}

/** Where a drag starts from when there is no value. */
function startOf(spec: Spec): number {
  const told = Number.parseFloat(spec.otherwise ?? "");
  const { min = -Infinity, max = Infinity } = spec;
  return clamp(Number.isFinite(told) ? told : min > 0 || spec.kind === "mask" ? 1 : 0, min, max);
}

function exactText({ value, toml }: Binding): string {
  const isHuge = typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return (isHuge ? toml : undefined) ?? String(value ?? "");
}

/** It runs from 0, to either side. */
function Fill({ scale: { share }, value }: { scale: Scale; value: number }): ReactElement | undefined {
  const ends = share && [100 * share(0), 100 * share(value)];
  return (
    ends && <span className="fill" style={{ left: `${Math.min(...ends)}%`, right: `${100 - Math.max(...ends)}%` }} />
  );
}

function Bar({
  label,
  prefix,
  slide,
  ref,
}: Pick<Props, "label" | "prefix"> & { slide: Slide; ref: Ref<HTMLDivElement> }): ReactElement {
  const { spec, binding, scale } = slide;
  const { readOnly } = useContext(FieldScope);
  const value = typeof binding.value === "number" ? binding.value : undefined;
  const exact = exactText(binding);
  return (
    <div
      ref={ref}
      className="slider"
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-valuenow={value}
      aria-valuemin={spec.min}
      aria-valuemax={spec.max}
      aria-valuetext={value === undefined ? placeholderOf(spec) : `${exact} ${spec.unit ?? ""}`.trim()}
      aria-readonly={readOnly}
      onPointerDown={(press) => readOnly || onPress(press, slide)}
      onKeyDown={(event) => readOnly || onKeyDown(event, slide)}
      onKeyUp={(event) => onKeyUp(event, slide)}
      onBlur={binding.end}
    >
      {prefix && <span className="prefix">{prefix}</span>}
      {value === undefined ? (
        <span className="otherwise">{placeholderOf(spec)}</span>
      ) : (
        <span className="number">
          <Fill scale={scale} value={value} />
          {Number.isInteger(value) ? exact : Number(value.toPrecision(7))}
          {spec.unit && <span className="unit">{spec.unit === "degrees" ? "°" : ` ${spec.unit}`}</span>}
        </span>
      )}
    </div>
  );
}

/** A number to drag, to step with the arrow keys, or to click and type. An expression is shown in its place. */
export function Slider(props: Props): ReactElement {
  const { label, spec, binding, prefix } = props;
  const { graph } = useContext(FieldScope);
  const bar = useRef<HTMLDivElement>(null);
  const [opened, setOpened] = useState<{ typed?: string }>();
  const from = typeof binding.value === "number" ? binding.value : startOf(spec);
  const [typical] = useState(typeof spec.default === "number" && spec.default !== 0 ? spec.default : from);
  if (!opened && typeof binding.value !== "string") {
    const slide: Slide = { spec, binding, from, scale: scaleFor(spec, typical), type: (typed) => setOpened({ typed }) };
    return <Bar ref={bar} label={label} prefix={prefix} slide={slide} />;
  }
  const leave = (byKey: boolean): void => {
    if (byKey) {
      flushSync(() => setOpened(undefined));
      bar.current?.focus();
    }
    setOpened(undefined);
  };
  return (
    <TextField
      label={label}
      text={exactText(binding)}
      look="code"
      opened={opened}
      complete={namesIn(graph)}
      onCommit={(text) => commitNumber(text, props, graph !== undefined)}
      onLeave={leave}
    />
  );
}
