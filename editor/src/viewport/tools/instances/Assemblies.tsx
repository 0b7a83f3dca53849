import { Replace } from "lucide-react";
import type { ReactElement } from "react";
import type { SavedAssembly } from "../../../api/tools/instances";
import { TextField } from "../../../fields/TextField";
import { Fold } from "../../../side/Section";
import { useBlockSelection } from "../../../state/blockSelection";
import { send } from "../../../state/editing";
import { counted, withCommas } from "../../../ui/numbers";
import { blocksNamed, nameOf, tagsIn } from "./actions";
import { PlaceButton } from "./PlaceButton";
import { draggable } from "./placing";
import { useInstances } from "./store";
import { NOTHING, useAnswer } from "./useAnswer";

const MOST_PARTS_SHOWN = 300;

function Replacer({ name }: { name: string }): ReactElement {
  const selected = useInstances((state) => state.selected);
  const blocks = useBlockSelection((state) => state.blocks);
  const chosen = [
    selected.length > 0 && counted(selected.length, "instance"),
    blocks.length > 0 && counted(blocks.length, "block"),
  ].filter(Boolean);
  return (
    <div className="adders">
      <button
        type="button"
        className="adder"
        disabled={chosen.length === 0}
        title="Every copy changes. If you select parts of one copy, that copy is the model."
        onClick={() =>
          void send({ do: "replace_assembly", name, instances: selected.map(nameOf), blocks: blocksNamed(blocks) })
        }
      >
        <Replace /> Replace with {chosen.join(", ") || "the selection"}
      </button>
    </div>
  );
}

function Parts({ assembly: { name, parts, problems } }: { assembly: SavedAssembly }): ReactElement {
  return (
    <>
      {problems.map(({ file, line, message }) => (
        <p key={`${line} ${message}`} className="aside">
          {file}:{line}: {message}
        </p>
      ))}
      {parts.slice(0, MOST_PARTS_SHOWN).map((part) => (
        <div key={part.name} className="instance-line assembly-part">
          <span title={`${part.name}: ${part.asset}`}>{part.name}</span>
          <TextField
            label={`Tags of ${part.name}`}
            placeholder="tags"
            text={part.tags.join(", ")}
            onCommit={async (text) =>
              (await send({ do: "tag_part", assembly: name, part: part.name, tags: tagsIn(text) })) !== undefined
            }
          />
        </div>
      ))}
      {parts.length > MOST_PARTS_SHOWN && <p className="aside">The others are in assemblies/{name}.toml.</p>}
      {problems.length === 0 && <Replacer name={name} />}
    </>
  );
}

function noteOf({ parts, copies, problems }: SavedAssembly): string {
  const placed = `${withCommas(copies.length)} ${copies.length === 1 ? "copy" : "copies"}`;
  return problems.length > 0 ? "has a problem" : `${counted(parts.length, "part")}, ${placed}`;
}

/** The side panel's list of the world's assemblies. */
export function Assemblies(): ReactElement {
  const { answer, problem } = useAnswer("assemblies", NOTHING);
  return (
    <>
      {answer?.assemblies.map((assembly) => (
        <Fold
          key={assembly.name}
          title={assembly.name}
          note={noteOf(assembly)}
          heading={draggable({ kind: "assembly", name: assembly.name })}
          tools={<PlaceButton what={{ kind: "assembly", name: assembly.name }} />}
        >
          <Parts assembly={assembly} />
        </Fold>
      ))}
      <p className="aside">
        {problem ??
          (answer?.assemblies.length
            ? "Drag one into the viewport to place a copy. To change a part everywhere, select it in any copy and choose All copies."
            : "An assembly is a group of things that can be placed many times, and edited in one place. Select instances with the instance tool (I), or blocks, and save them there.")}
      </p>
    </>
  );
}
