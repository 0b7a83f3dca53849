import { type KeyboardEvent, type PointerEvent, type ReactElement, useContext, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { namesIn } from "./completion";
import { follow } from "./dragging";
import { clamp, type Scale, scaleFor } from "./scale";
import { FieldScope, placeholderOf, type Spec, type WidgetProps } from "./spec";
import { TextField } from "./TextField";
import { commitNumber } from "./typedNumber";

const FINE = 0.1;
const KEY_PIXELS = new Map([
  ["ArrowRight", 2],
  ["ArrowUp", 2],
  ["ArrowLeft", -2],
  ["ArrowDown", -2],
  ["PageUp", 20],
  ["PageDown", -20],
]);

/** Where a drag starts from when there is no value. */
function startOf(spec: Spec): number {
  const told = Number.parseFloat(spec.otherwise ?? "");
  const { min = -Infinity, max = Infinity } = spec;
  return clamp(Number.isFinite(told) ? told : min > 0 || spec.kind === "mask" ? 1 : 0, min, max);
}

function stepped(value: number, pixels: number, spec: Spec, scale: Scale): number {
  if (spec.kind === "integer") {
    return clamp(value + pixels / 2, spec.min ?? -Infinity, spec.max ?? Infinity);
  }
  return scale.moved(value, pixels, Math.abs(pixels) / 2);
}

interface Props extends WidgetProps {
  /** Shown before the number, such as "x". */
  prefix?: string;
}

/** A number to drag, to step with the arrow keys, or to click and type. An expression is shown in its place. */
export function Slider(props: Props): ReactElement {
  const { label, spec, binding, prefix } = props;
  const { graph, readOnly } = useContext(FieldScope);
  const bar = useRef<HTMLDivElement>(null);
  const [opened, setOpened] = useState<{ typed?: string }>();
  const value = typeof binding.value === "number" ? binding.value : undefined;
  const from = value ?? startOf(spec);
  const [typical] = useState(typeof spec.default === "number" && spec.default !== 0 ? spec.default : from);
  const scale = useMemo(() => scaleFor(spec, typical), [spec, typical]);
  const isHuge = value !== undefined && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  const exact = (isHuge ? binding.toml : undefined) ?? String(binding.value ?? "");

  if (opened || typeof binding.value === "string") {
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
        text={exact}
        look="code"
        opened={opened}
        complete={namesIn(graph)}
        onCommit={(text) => commitNumber(text, props, graph !== undefined)}
        onLeave={leave}
      />
    );
  }
  const onPointerDown = (press: PointerEvent<HTMLElement>): void => {
    let [lastX, pixels, last] = [press.clientX, 0, value];
    const move = ({ clientX, shiftKey }: MouseEvent): void => {
      const grain = shiftKey ? FINE : 1;
      const further = pixels + (clientX - lastX) * grain;
      const next = scale.moved(from, further, grain);
      // Travel beyond a limit is not counted, so that turning back answers at once.
      pixels = next === last && next === (further > pixels ? spec.max : spec.min) ? pixels : further;
      lastX = clientX;
      if (next !== last) {
        last = next;
        binding.drag(next);
      }
    };
    follow(press, { move, end: binding.end, cancel: binding.cancel, click: () => setOpened({}) });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const pixels = KEY_PIXELS.get(event.key);
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    if (pixels !== undefined) {
      binding.drag(stepped(from, pixels * (event.shiftKey && spec.kind !== "integer" ? FINE : 1), spec, scale));
    } else if (event.key === "Enter" || /^[\d.$@(-]$/.test(event.key)) {
      setOpened({ typed: event.key === "Enter" ? undefined : event.key });
    } else {
      return;
    }
    event.preventDefault();
  };
  const unit = spec.unit === "degrees" ? "°" : spec.unit;
  const handlers = {
    onPointerDown,
    onKeyDown,
    onKeyUp: (event: KeyboardEvent) => KEY_PIXELS.has(event.key) && binding.end(),
    onBlur: binding.end,
  };
  return (
    <div
      ref={bar}
      className="slider"
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-valuenow={value}
      aria-valuemin={spec.min}
      aria-valuemax={spec.max}
      aria-valuetext={value === undefined ? placeholderOf(spec) : `${exact} ${spec.unit ?? ""}`.trim()}
      aria-readonly={readOnly}
      {...(readOnly ? {} : handlers)}
    >
      {value !== undefined && scale.share && (
        <span className="fill" style={{ width: `${100 * scale.share(value)}%` }} />
      )}
      {prefix && <span className="prefix">{prefix}</span>}
      {value === undefined ? (
        <span className="otherwise">{placeholderOf(spec)}</span>
      ) : (
        <>
          <span className="number">{Number.isInteger(value) ? exact : Number(value.toPrecision(7))}</span>
          {unit && <span className="unit">{unit}</span>}
        </>
      )}
    </div>
  );
}
