// The panel's rows for whole blocks.

import { Copy, Group, Move, RotateCw, Scaling, Trash2, Ungroup } from "lucide-react";
import type { ReactElement } from "react";
import type { Command } from "../../../api/commands";
import type { Vec3 } from "../../../api/declarations";
import { useBinding } from "../../../fields/binding";
import { Slider } from "../../../fields/Slider";
import type { Spec } from "../../../fields/spec";
import { TextField } from "../../../fields/TextField";
import type { Block } from "../../../state/blocks";
import { IconButton } from "../../../ui/IconButton";
import { counted } from "../../../ui/numbers";
import { duplicate, group, remove, rename, ungroup } from "./actions";
import { useBlockOptions } from "./options";
import { sizeOf } from "./solids";

export const GIZMOS = [
  { gizmo: "move", label: "Move", shortcut: "1", icon: Move },
  { gizmo: "turn", label: "Turn", shortcut: "2", icon: RotateCw },
  { gizmo: "scale", label: "Scale", shortcut: "3", icon: Scaling },
] as const;

interface TripleProps {
  label: string;
  value: Vec3;
  limits: Pick<Spec, "min" | "max" | "unit">;
  command: (value: Vec3) => Command;
}

function Part({ label, value, limits, command, axis }: TripleProps & { axis: number }): ReactElement {
  const shown = Number((value[axis] ?? 0).toFixed(6));
  const binding = useBinding({
    written: { value: shown, toml: String(shown) },
    command: (given) => {
      const changed: Vec3 = [...value];
      changed[axis] = typeof given.value === "number" ? given.value : shown;
      return { ...command(changed), anew: true };
    },
  });
  const spec: Spec = { name: label, doc: "", kind: "number", ...limits };
  return <Slider label={`${label} ${"xyz"[axis]}`} prefix={"xyz"[axis]} spec={spec} binding={binding} />;
}

function Triple(props: TripleProps): ReactElement {
  return (
    <div className="block-row">
      <span>{props.label}</span>
      {[0, 1, 2].map((axis) => (
        <Part key={axis} {...props} axis={axis} />
      ))}
    </div>
  );
}

export function Measures({ block }: { block: Block }): ReactElement {
  const { id, at, angles } = block;
  const place = { do: "place_block", block: id, at, angles } as const;
  return (
    <>
      <Triple label="Position" value={at} limits={{}} command={(moved) => ({ ...place, at: moved })} />
      <Triple
        label="Angles"
        value={angles}
        limits={{ min: -360, max: 360, unit: "degrees" }}
        command={(turned) => ({ ...place, angles: turned })}
      />
      {block.faces.length > 0 && (
        <Triple
          label="Size"
          value={sizeOf(block).toArray()}
          limits={{ min: 0.001 }}
          command={(size) => ({ do: "reshape_block", block: id, edit: "resize", size })}
        />
      )}
    </>
  );
}

export function Heading({ blocks }: { blocks: Block[] }): ReactElement {
  const [first, second] = blocks;
  return (
    <div className="block-row">
      {first && !second ? (
        <TextField key={first.id} label="Block name" text={first.name} onCommit={(name) => rename(first, name)} />
      ) : (
        <strong>{counted(blocks.length, "block")}</strong>
      )}
      <IconButton icon={Copy} label="Duplicate" shortcut="Ctrl+D" onClick={duplicate} />
      {blocks.every(({ faces }) => faces.length === 0) && !second ? (
        <IconButton icon={Ungroup} label="Ungroup" shortcut="Ctrl+Shift+G" onClick={ungroup} />
      ) : (
        <IconButton icon={Group} label="Group" shortcut="Ctrl+G" onClick={group} />
      )}
      <IconButton icon={Trash2} label="Delete" shortcut="Delete" onClick={remove} />
    </div>
  );
}

export function GizmoButtons({ scales }: { scales: boolean }): ReactElement {
  const chosen = useBlockOptions(({ gizmo }) => (gizmo === "scale" && !scales ? "move" : gizmo));
  return (
    <>
      {GIZMOS.map(({ gizmo, ...button }) => (
        <IconButton
          key={gizmo}
          {...button}
          pressed={gizmo === chosen}
          disabled={gizmo === "scale" && !scales}
          onClick={() => useBlockOptions.setState({ gizmo })}
        />
      ))}
    </>
  );
}
