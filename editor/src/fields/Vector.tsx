import { Link2, Unlink2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useServer } from "../state/server";
import { IconButton } from "../ui/IconButton";
import { itemOf } from "./binding";
import { Slider } from "./Slider";
import { clamp } from "./scale";
import { placeholderOf, type Spec, type WidgetProps } from "./spec";

const AXES = ["x", "y", "z"];

export function partsOf({ kind, name }: Spec): string[] {
  if (kind === "range" || (kind === "vec2" && ["height", "from", "to"].includes(name))) {
    return ["low", "high"];
  }
  return kind === "region" ? ["west", "south", "east", "north"] : AXES.slice(0, kind === "vec2" ? 2 : 3);
}

function Unset({ label, spec, binding }: WidgetProps): ReactElement {
  const bounds = useServer(({ state }) => state?.outline?.bounds);
  const { min = -Infinity, max = Infinity } = spec;
  const start = partsOf(spec).map((part) => clamp(min >= 0 || part === "high" ? 1 : 0, min, max));
  const set = (): void => void binding.set(spec.kind === "region" ? (bounds ?? [0, 0, 256, 256]) : start);
  return (
    <button type="button" className="unset" aria-label={`Set ${label}`} onClick={set}>
      <span>{placeholderOf(spec)}</span> Set
    </button>
  );
}

/** A range, a vector or a region. Some take one number for all their parts. */
export function Vector(props: WidgetProps): ReactElement {
  const { label, spec, binding } = props;
  const { value } = binding;
  const [wasOne] = useState(typeof value === "number");
  if (value === undefined) {
    return <Unset {...props} />;
  }
  const parts = partsOf(spec);
  const list = Array.isArray(value) ? value : undefined;
  const takesOne = wasOne || !list || spec.kind === "range" || typeof spec.default === "number";
  const ofPart: Spec = { ...spec, kind: "number", unit: spec.kind === "vec3" && list ? undefined : spec.unit };
  return (
    <div className="line">
      <div className={`vector ${spec.kind}`}>
        {list ? (
          parts.map((part, index) => (
            <Slider
              key={part}
              label={`${label} ${part}`}
              prefix={part}
              spec={ofPart}
              binding={itemOf(binding, list, index)}
            />
          ))
        ) : (
          <Slider label={label} spec={ofPart} binding={binding} />
        )}
      </div>
      {takesOne && (
        <IconButton
          icon={list ? Unlink2 : Link2}
          label={list ? `Use one number for ${label}` : `Use ${parts.join(", ")} for ${label}`}
          onClick={() => void binding.set(list ? list.at(-1) : parts.map(() => value))}
        />
      )}
    </div>
  );
}
