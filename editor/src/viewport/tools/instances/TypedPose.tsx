import type { ReactElement } from "react";
import { Euler, MathUtils, Vector3 } from "three";
import type { InstanceChange, InstanceDetails } from "../../../api/tools/instances";
import { TextField } from "../../../fields/TextField";
import { numberFrom } from "../../../fields/values";
import { toast } from "../../../state/toasts";
import { editSelection, middleOf } from "./actions";
import { type Located, meanOf } from "./located";

interface FigureProps {
  label: string;
  value: number;
  changeTo: (typed: number) => InstanceChange;
}

function Figure({ label, value, changeTo }: FigureProps): ReactElement {
  const commit = (text: string): boolean | Promise<boolean> => {
    const typed = numberFrom(text);
    if (typed === undefined) {
      toast(`"${label}" cannot be ${text || "empty"}; give a number`, "error");
    }
    return typed !== undefined && editSelection(changeTo(typed));
  };
  return (
    <div className="instance-figure">
      <span>{label}</span>
      <TextField label={label} text={String(Number(value.toFixed(2)))} onCommit={commit} />
    </div>
  );
}

/** Of one, its own turn and scale. Of several, what is typed is added to theirs. */
export function TypedPose({ selected, details }: { selected: Located[]; details?: InstanceDetails[] }): ReactElement {
  const drawn = middleOf(selected);
  // The cells hold only floats, so the server's numbers are taken once they are of the same places.
  const exact = meanOf((details ?? []).map(({ at }) => new Vector3(...at)));
  const middle = exact.distanceTo(drawn) < 1e-3 ? exact : drawn;
  const one = selected.length === 1 ? selected[0] : undefined;
  const yaw = one ? MathUtils.radToDeg(new Euler().setFromQuaternion(one.rotation, "ZYX").z) : 0;
  const size = Math.abs(one?.scale.z ?? 1);
  return (
    <div className="instance-figures">
      {["X", "Y", "Z"].map((label, axis) => (
        <Figure
          key={label}
          label={label}
          value={middle.getComponent(axis)}
          changeTo={(typed) => ({
            move: new Vector3().setComponent(axis, typed - middle.getComponent(axis)).toArray(),
          })}
        />
      ))}
      <Figure label={one ? "Turn" : "Turn by"} value={yaw} changeTo={(typed) => ({ turn: [0, 0, typed - yaw] })} />
      <Figure
        label={one ? "Scale" : "Scale by"}
        value={size}
        changeTo={(typed) => ({ scale: new Vector3().setScalar(typed / size).toArray() })}
      />
    </div>
  );
}
