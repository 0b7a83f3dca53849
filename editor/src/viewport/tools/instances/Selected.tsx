import { ArrowLeftRight, Pin, Snowflake, Trash2, Undo2 } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import type { InstanceDetails, Scope } from "../../../api/tools/instances";
import { send } from "../../../state/editing";
import { revealNode } from "../../../state/workspace";
import { groupedBy } from "../../../ui/grouping";
import { IconButton } from "../../../ui/IconButton";
import { withCommas } from "../../../ui/numbers";
import { Segments } from "../../../ui/Segments";
import { AssetMenu } from "./AssetMenu";
import { bakeSelection, deleteSelection, editSelection, nameOf } from "./actions";
import type { Located } from "./located";
import { selectInstances, useInstances } from "./store";
import { TypedPose } from "./TypedPose";
import { useAnswer } from "./useAnswer";

const SCOPES: { value: Scope; label: string; hint: string }[] = [
  { value: "instance", label: "Only here", hint: "Edit just what is selected" },
  { value: "copy", label: "Whole copy", hint: "Move, turn, scale or delete the copy that it is part of" },
  { value: "assembly", label: "All copies", hint: "Edit the part in its assembly, and so in every copy" },
];

function Kinds({ selected }: { selected: Located[] }): ReactElement {
  const groups = groupedBy(selected, ({ asset, node }) => JSON.stringify([asset, node]));
  return (
    <ul className="instance-kinds" aria-label="Selected">
      {groups.map(([key, some]) => (
        <li key={key}>
          <button type="button" title="Select only these" onClick={() => selectInstances(some)}>
            {selected.length > 1 && `${withCommas(some.length)} × `}
            {some[0]?.asset}
          </button>
          <span>from</span>
          <button type="button" className="spawn" title="Show its node" onClick={() => revealNode(some[0]?.node ?? "")}>
            {some[0]?.node}
          </button>
        </li>
      ))}
    </ul>
  );
}

function Story({ details }: { details: InstanceDetails[] }): ReactElement | null {
  const one = details.length === 1 ? details[0] : undefined;
  const edited = details.filter(({ edits }) => edits.length > 0).length;
  const words = one
    ? [one.part ? `Part ${one.part.name} of ${one.part.copy || one.part.assembly}` : one.id, one.edits.join(", ")]
    : [edited > 0 ? `${withCommas(edited)} edited by hand` : ""];
  return words.some(Boolean) ? <p className="instance-story">{words.filter(Boolean).join(" · ")}</p> : null;
}

/** What is selected, and all that can be done to it. */
export function Selected({ selected }: { selected: Located[] }): ReactElement {
  const { scope, ids } = useInstances();
  const given = useMemo(() => ({ instances: selected.map(nameOf) }), [selected]);
  const { answer, problem } = useAnswer("instances", given);
  const details = answer?.instances.filter(({ id }) => ids.has(id)) ?? [];
  const edited = details.filter(({ edits }) => edits.length > 0).map(({ id }) => id);
  const areParts = details.length > 0 && details.every(({ part }) => part);
  const scopes = SCOPES.filter(({ value }) => value !== "copy" || details.every(({ part }) => part?.copy));
  return (
    <>
      <Kinds selected={selected} />
      {problem ? <p className="instance-story">{problem}</p> : <Story details={details} />}
      {(areParts || scope !== "instance") && (
        <Segments label="Edit" options={scopes} value={scope} onChange={(to) => useInstances.setState({ scope: to })} />
      )}
      <TypedPose selected={selected} details={details} />
      <div className="instance-row">
        <AssetMenu label="Swap the asset" onChoose={(asset) => void editSelection({ asset })}>
          <ArrowLeftRight /> Swap
        </AssetMenu>
        <button
          type="button"
          className="adder"
          title="Keep them as they are, even if the rules drop them"
          onClick={() => void editSelection({ pin: true })}
        >
          <Pin /> Pin
        </button>
        <button
          type="button"
          className="adder"
          title="Cut their spawn loose from its rules, in the rectangle around them"
          onClick={() => void bakeSelection()}
        >
          <Snowflake /> Bake
        </button>
        <span className="gap" />
        <IconButton
          icon={Undo2}
          label="Revert their hand edits"
          disabled={edited.length === 0}
          onClick={() => void send({ do: "revert_instances", ids: edited })}
        />
        <IconButton
          icon={Trash2}
          label="Delete the selection"
          shortcut="Delete"
          onClick={() => void deleteSelection()}
        />
      </div>
    </>
  );
}
