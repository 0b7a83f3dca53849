import { Plus, X } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { Value } from "../api/declarations";
import { IconButton } from "../ui/IconButton";
import { type Binding, itemOf, partOf } from "./binding";
import type { Spec, WidgetProps } from "./spec";
import { Vector } from "./Vector";
import { entryIn, isNumbers, isScalar, isTable, tomlOf } from "./values";

const FIRST_SHOWN = 12;
const PLACE = { name: "at", doc: "" };

function atOf(place: Value | undefined): Value | undefined {
  return isTable(place) ? entryIn(place, "at") : place;
}

export function isPlaces(value: Value): boolean {
  const isPlace = (at?: Value): boolean => Array.isArray(at) && [2, 3].includes(at.length) && at.every(isScalar);
  return Array.isArray(value) && value.map(atOf).every(isPlace);
}

/** One more step the way that the last two go. */
function nextPlace(places: Value[]): Value {
  const [last, before] = [atOf(places.at(-1)), atOf(places.at(-2))];
  if (!isNumbers(last)) {
    return [0, 0, 0];
  }
  const from = isNumbers(before) ? before : last.with(0, (last[0] ?? 0) - 10);
  return last.map((part, axis) => Number((2 * part - (from[axis] ?? part)).toPrecision(12)));
}

function Place({ label, binding }: { label: string; binding: Binding }): ReactElement {
  const place = binding.value;
  const at = atOf(place);
  const spec: Spec = { ...PLACE, kind: Array.isArray(at) && at.length === 2 ? "vec2" : "vec3" };
  const others = isTable(place) ? Object.entries(place).filter(([key]) => key !== "at") : [];
  return (
    <div className="stack">
      <Vector
        label={label}
        spec={spec}
        binding={isTable(place) ? partOf(binding, at, (to) => ({ ...place, at: to })) : binding}
      />
      {others.length > 0 && <code className="others">{tomlOf(Object.fromEntries(others)).slice(2, -2)}</code>}
    </div>
  );
}

export function Places({ label, binding }: WidgetProps): ReactElement {
  const [shown, setShown] = useState(FIRST_SHOWN);
  const places = Array.isArray(binding.value) ? binding.value : [];
  const numbers = places.slice(0, shown).map((_, index) => index + 1);
  const add = (): void => {
    setShown(Math.max(shown, numbers.length + 1));
    void binding.set([...places, nextPlace(places)]);
  };
  return (
    <div className="stack">
      {numbers.map((number) => (
        <div key={number} className="place-row">
          <span className="share">{number}</span>
          <Place label={`${label} ${number}`} binding={itemOf(binding, places, number - 1)} />
          <IconButton
            icon={X}
            label={`Remove place ${number}`}
            onClick={() => void binding.set(places.toSpliced(number - 1, 1))}
          />
        </div>
      ))}
      {places.length > shown ? (
        <button type="button" className="quiet add" onClick={() => setShown(shown * 4)}>
          Show more of the {places.length}
        </button>
      ) : (
        <button type="button" className="quiet add" onClick={add}>
          <Plus /> Add a place
        </button>
      )}
    </div>
  );
}
