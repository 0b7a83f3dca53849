import { Plus, X } from "lucide-react";
import { type MouseEvent, type PointerEvent, type ReactElement, useRef, useState } from "react";
import { IconButton } from "../ui/IconButton";
import { rounded } from "../ui/numbers";
import { partOf } from "./binding";
import { follow } from "./dragging";
import { Slider } from "./Slider";
import type { Spec, WidgetProps } from "./spec";
import { type Frame, frameOf, gradientOf, isRamp, pathOf, plotted, type Stop, tidied, withStop } from "./stops";
import { Vector } from "./Vector";

const NUMBER: Spec = { name: "stop", doc: "", kind: "number" };
const VECTOR: Spec = { ...NUMBER, kind: "vec3" };
const STRAIGHT: Stop[] = [
  [0, 0],
  [1, 1],
];

interface StopProps extends WidgetProps {
  stops: Stop[];
  index: number;
  stop: Stop;
  onAdd: (stop: Stop) => void;
}

function StopFields({ label, binding, stops, index, stop: [from, to], onAdd }: StopProps): ReactElement {
  const isNumber = typeof to === "number";
  const input = partOf(binding, from, (next) =>
    typeof next === "number"
      ? withStop(stops, index, [next, to])
      : stops.map((stop, at) => (at === index ? [next, to] : stop)),
  );
  const output = partOf(binding, to, (next) => stops.map((stop, at) => (at === index ? [from, next] : stop)));
  const [otherFrom, otherTo] = stops[index + 1] ?? stops[index - 1] ?? [from + 2, to];
  const between: Stop = [(from + otherFrom) / 2, isNumber && typeof otherTo === "number" ? (to + otherTo) / 2 : to];
  return (
    <>
      <div className="line">
        <Slider label={`${label} in`} prefix="in" spec={NUMBER} binding={input} />
        {isNumber && <Slider label={`${label} out`} prefix="out" spec={NUMBER} binding={output} />}
        <IconButton icon={Plus} label="Add a stop" onClick={() => onAdd(between)} />
        <IconButton
          icon={X}
          label="Remove the stop"
          disabled={stops.length < 2}
          onClick={() => void binding.set(stops.toSpliced(index, 1))}
        />
      </div>
      {!isNumber && <Vector label={`${label} out`} spec={VECTOR} binding={output} />}
    </>
  );
}

/** A curve with stops to drag. A double click adds one. */
export function Ramp(props: WidgetProps): ReactElement {
  const { label, spec, binding } = props;
  const stops = isRamp(binding.value) ? binding.value : STRAIGHT;
  const plot = useRef<HTMLDivElement>(null);
  const [chosen, setChosen] = useState(0);
  // The picture would otherwise rescale under the pointer.
  const [frozen, setFrozen] = useState<Frame>();
  const frame = frozen ?? frameOf(stops);
  const index = Math.min(chosen, stops.length - 1);
  const stop = stops[index] ?? [0, 0];
  const gradient = gradientOf(stops, frame);

  const stopAt = ({ clientX, clientY }: { clientX: number; clientY: number }, like: Stop): Stop => {
    const box = plot.current?.getBoundingClientRect() ?? new DOMRect(0, 0, 1, 1);
    const from = tidied(frame.left + (frame.width * (clientX - box.left)) / box.width, frame.width);
    const to = tidied(frame.bottom + (frame.height * (box.bottom - clientY)) / box.height, frame.height);
    return [from, typeof like[1] === "number" ? to : like[1]];
  };
  const grab = (press: PointerEvent<HTMLElement>, at: number, held: Stop): void => {
    const thawing = (finish: () => void) => (): void => {
      finish();
      setFrozen(undefined);
    };
    const move = (event: globalThis.PointerEvent): void => {
      setFrozen(frame);
      binding.drag(withStop(stops, at, stopAt(event, held)));
    };
    setChosen(at);
    follow(press, { move, end: thawing(binding.end), cancel: thawing(binding.cancel) });
  };
  const add = (added: Stop): void => {
    const at = stops.filter(([from]) => from <= added[0]).length;
    setChosen(at);
    void binding.set(stops.toSpliced(at, 0, added));
  };
  const addAt = (event: MouseEvent): void => add(stopAt(event, stop));
  return (
    <div className="stack">
      <div className="ramp">
        <div ref={plot} className="plot" style={{ background: gradient }}>
          {!gradient && <span>{rounded(frame.bottom + frame.height)}</span>}
          <button
            type="button"
            tabIndex={-1}
            aria-label={`Curve of ${label}`}
            title="Double-click to add a stop"
            onDoubleClick={addAt}
          >
            <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
              {!gradient && <path d={pathOf(stops, frame, spec.interpolation)} />}
            </svg>
          </button>
          {[...stops.entries()].map(([at, held]) => (
            <button
              key={at}
              type="button"
              className="stop"
              aria-label={`Stop ${at + 1}`}
              aria-pressed={at === index}
              style={{ left: `${plotted(held, frame)[0]}%`, top: `${plotted(held, frame)[1]}%` }}
              onFocus={() => setChosen(at)}
              onPointerDown={(press) => press.currentTarget.matches(":enabled") && grab(press, at, held)}
            />
          ))}
        </div>
        <span>{rounded(frame.left)}</span>
        <span>{rounded(frame.left + frame.width)}</span>
      </div>
      <StopFields key={index} {...props} stops={stops} index={index} stop={stop} onAdd={add} />
    </div>
  );
}
