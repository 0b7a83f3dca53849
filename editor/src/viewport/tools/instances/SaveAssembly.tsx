import { type FormEvent, type ReactElement, useState } from "react";
import { useBlockSelection } from "../../../state/blockSelection";
import { send } from "../../../state/editing";
import { openTab } from "../../../state/sideTab";
import { groupedBy } from "../../../ui/grouping";
import { counted } from "../../../ui/numbers";
import { Segments } from "../../../ui/Segments";
import { blocksNamed, nameOf, tagsIn } from "./actions";
import { useInstances } from "./store";

const PIVOTS = [
  { value: "middle", label: "Middle", hint: "The middle of their bottom" },
  { value: "picked", label: "Pick", hint: "Click the ground, a block or an instance" },
] as const;

function Tags({ of, text, onChange }: { of: string; text: string; onChange: (text: string) => void }): ReactElement {
  return (
    <label className="instance-line">
      <span title={of}>{of}</span>
      <input
        className="text"
        aria-label={`Tags of ${of}`}
        placeholder="tags"
        value={text}
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  );
}

function Tick({ label, on, onChange }: { label: string; on: boolean; onChange: (on: boolean) => void }): ReactElement {
  return (
    <label className="instance-row">
      <input type="checkbox" checked={on} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  );
}

function Pivot(): ReactElement {
  const saving = useInstances((state) => state.saving);
  return (
    <div className="instance-line">
      <span>Pivot</span>
      <div className="instance-row">
        <Segments
          label="Pivot"
          options={PIVOTS}
          value={saving?.picksPivot || saving?.pivot ? "picked" : "middle"}
          onChange={(way) => useInstances.setState({ saving: { picksPivot: way === "picked" } })}
        />
        {saving?.picksPivot && <small>Click it</small>}
      </div>
    </div>
  );
}

export function SaveAssembly(): ReactElement {
  const { selected, saving } = useInstances();
  const chosenBlocks = useBlockSelection((state) => state.blocks);
  const [name, setName] = useState("");
  const [tags, setTags] = useState<ReadonlyMap<string, string>>(new Map());
  const [blockTags, setBlockTags] = useState("");
  const [hasBlocks, setHasBlocks] = useState(true);
  const [followsGround, setFollowsGround] = useState(chosenBlocks.length === 0);
  const close = (): void => useInstances.setState({ saving: undefined });
  const save = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    const instances = selected.map((one) => ({ ...nameOf(one), tags: tagsIn(tags.get(one.asset) ?? "") }));
    const blocks = { blocks: blocksNamed(hasBlocks ? chosenBlocks : []), blockTags: tagsIn(blockTags) };
    if (
      await send({
        do: "save_assembly",
        name: name.trim(),
        instances,
        ...blocks,
        followsGround,
        pivot: saving?.pivot?.toArray(),
      })
    ) {
      close();
      openTab("Assemblies");
    }
  };
  return (
    <form
      className="instance-body"
      aria-label="Save as an assembly"
      onSubmit={(event) => void save(event)}
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <strong>Save as an assembly</strong>
      <label className="instance-line">
        <span>Name</span>
        {/* biome-ignore lint/a11y/noAutofocus: the form has just been asked for, and needs only this. */}
        <input className="text" autoFocus value={name} onChange={({ target }) => setName(target.value)} />
      </label>
      <Pivot />
      {groupedBy(selected, ({ asset }) => asset).map(([asset, some]) => (
        <Tags
          key={asset}
          of={`${some.length} × ${asset}`}
          text={tags.get(asset) ?? ""}
          onChange={(text) => setTags(new Map(tags).set(asset, text))}
        />
      ))}
      {chosenBlocks.length > 0 && hasBlocks && (
        <Tags of={counted(chosenBlocks.length, "block")} text={blockTags} onChange={setBlockTags} />
      )}
      {chosenBlocks.length > 0 && <Tick label="With the selected blocks" on={hasBlocks} onChange={setHasBlocks} />}
      <Tick label="Each part follows the ground" on={followsGround} onChange={setFollowsGround} />
      <div className="instance-row">
        <span className="gap" />
        <button type="button" onClick={close}>
          Cancel
        </button>
        <button type="submit" className="primary" disabled={name.trim() === ""}>
          Save assembly
        </button>
      </div>
    </form>
  );
}
