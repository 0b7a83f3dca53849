import { Undo2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { HandEdit } from "../../../api/tools/instances";
import { Section } from "../../../side/Section";
import { send } from "../../../state/editing";
import { useWorkspace } from "../../../state/workspace";
import { IconButton } from "../../../ui/IconButton";
import { withCommas } from "../../../ui/numbers";
import { stage } from "../../Stage";
import { takeInstanceTool } from "./placing";
import { selectInstances } from "./store";
import { NOTHING, useAnswer } from "./useAnswer";

const ROWS_AT_ONCE = 200;
const SHOWN_METRES = 12;

const TROUBLES = {
  applies: "",
  unknown: "Its spawn has a problem",
  gone: "The rules no longer give it",
  wandered: "The rules now put it elsewhere",
  no_spawn: "Its spawn is gone",
};

function isOrphan({ state }: HandEdit): boolean {
  return state !== "applies" && state !== "unknown";
}

function goTo({ id, at: [x, y] }: HandEdit): void {
  takeInstanceTool();
  selectInstances([{ id }]);
  const z = stage.cells.heightAt(x, y) ?? stage.rig.target.z;
  useWorkspace.setState({ showPlace: { at: [x, y, z], radius: SHOWN_METRES } });
}

function Row({ edit }: { edit: HandEdit }): ReactElement {
  const { id, spawn, asset, at, edits, state } = edit;
  return (
    <li>
      <button type="button" aria-label={`Go to ${id}`} title={`Go to ${id}`} onClick={() => goTo(edit)}>
        <span>
          <strong>{edits.join(", ")}</strong> {asset}
        </span>
        <small>
          {spawn} at {at.map((metres) => metres.toFixed(1)).join(", ")}
        </small>
        {TROUBLES[state] && <small className="trouble">{TROUBLES[state]}</small>}
      </button>
      <IconButton
        icon={Undo2}
        label={`Revert ${id}`}
        onClick={() => void send({ do: "revert_instances", ids: [id] })}
      />
    </li>
  );
}

function Rows({ edits }: { edits: HandEdit[] }): ReactElement {
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  return (
    <>
      <ul className="hand-edits">
        {edits.slice(0, shown).map((edit) => (
          <Row key={edit.id} edit={edit} />
        ))}
      </ul>
      {edits.length > shown && (
        <div className="adders">
          <button type="button" onClick={() => setShown(shown + ROWS_AT_ONCE)}>
            Show more of {withCommas(edits.length)}
          </button>
        </div>
      )}
    </>
  );
}

/** The side panel's list of overrides and orphans. */
export function HandEdits(): ReactElement {
  const { answer, problem } = useAnswer("hand_edits", NOTHING);
  const orphans = answer?.edits.filter(isOrphan) ?? [];
  const others = answer?.edits.filter((edit) => !isOrphan(edit)) ?? [];
  return (
    <>
      {orphans.length > 0 && (
        <Section title="Orphans">
          <p className="aside">These have lost their instances. Each applies again if its own comes back.</p>
          <div className="adders">
            <button type="button" onClick={() => void send({ do: "revert_orphans" })}>
              <Undo2 /> Revert all orphans
            </button>
          </div>
          <Rows edits={orphans} />
        </Section>
      )}
      <Section title="Overrides">
        <Rows edits={others} />
        {others.length === 0 && (
          <p className="aside">
            {problem ?? "What you move, swap, delete or place with the instance tool (I) is listed here."}
          </p>
        )}
      </Section>
    </>
  );
}
