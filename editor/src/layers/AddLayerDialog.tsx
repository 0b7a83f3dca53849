import "./layers.css";
import { type FormEvent, type ReactElement, useState } from "react";
import { postCommand, reasonFor } from "../api/client";
import type { Outline } from "../api/outline";
import { Swatch } from "../fields/Color";
import { useAssetColors } from "../fields/colors";
import { freeName, inWords } from "../fields/values";
import { Dialog } from "../ui/Dialog";
import { KINDS, type Kind } from "./kinds";

const EARTH = "#8a7558";

interface ChoiceProps {
  outline: Outline;
  noun: string;
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

function AssetChoice({ outline, noun, chosen, onChange }: ChoiceProps): ReactElement {
  const colorOf = useAssetColors();
  const chips = (source: string, names: string[]): ReactElement | false =>
    names.length > 0 && (
      <>
        <small>{source}</small>
        {names.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={chosen.includes(name)}
            onClick={() => onChange(chosen.includes(name) ? chosen.filter((one) => one !== name) : [...chosen, name])}
          >
            {colorOf(name) && <Swatch color={colorOf(name)} />}
            <span>{name}</span>
          </button>
        ))}
      </>
    );
  return (
    <div className="layer-question">
      <span>{noun}</span>
      <fieldset className="layer-assets" aria-label={noun}>
        {chips(
          "This world's",
          outline.assets.map(({ name }) => name),
        )}
        {chips("From the library", outline.libraryAssets)}
      </fieldset>
    </div>
  );
}

function KindChoice({ chosen, onChange }: { chosen: Kind; onChange: (kind: Kind) => void }): ReactElement {
  return (
    <fieldset className="layer-kinds" aria-label="Kind">
      {KINDS.map((one) => (
        <button key={one.kind} type="button" aria-pressed={one === chosen} onClick={() => onChange(one)}>
          <one.icon />
          {inWords(one.kind)}
        </button>
      ))}
    </fieldset>
  );
}

interface Props {
  outline: Outline;
  onAdded: (name: string) => void;
  onClose: () => void;
}

export function AddLayerDialog({ outline, onAdded, onClose }: Props): ReactElement {
  const [chosen, setChosen] = useState(KINDS[0]);
  const [picked, setPicked] = useState<string[]>();
  const [name, setName] = useState("");
  const [color, setColor] = useState(EARTH);
  const [attempt, setAttempt] = useState<{ refusal?: string }>();
  const { kind, doc, planting } = chosen;
  const assets = planting && (picked ?? planting.assets);
  const add = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    setAttempt({});
    try {
      const { made } = await postCommand({ do: "add_layer", kind, name: name.trim(), assets, color });
      made.forEach(onAdded);
      onClose();
    } catch (error) {
      setAttempt({ refusal: reasonFor(error) });
    }
  };
  const choose = (next: Kind): void => {
    setChosen(next);
    setPicked(undefined);
  };
  const usualName = freeName(kind, outline.graphs[0]?.nodes.map(({ id }) => id) ?? []);
  return (
    <Dialog title="Add a layer" className="layer-dialog" onClose={onClose}>
      <form onSubmit={(event) => void add(event)}>
        <KindChoice chosen={chosen} onChange={choose} />
        <p className="hint">{doc}</p>
        <label className="layer-question">
          <span>Name</span>
          <input value={name} placeholder={usualName} onChange={({ target }) => setName(target.value)} />
        </label>
        {planting && assets && (
          <AssetChoice outline={outline} noun={planting.noun} chosen={assets} onChange={setPicked} />
        )}
        {kind === "path" && (
          <label className="layer-question">
            <span>Colour</span>
            <input type="color" className="picker" value={color} onChange={({ target }) => setColor(target.value)} />
          </label>
        )}
        <footer>
          <p role="alert">{attempt?.refusal}</p>
          <button type="submit" className="primary" disabled={assets?.length === 0 || (attempt && !attempt.refusal)}>
            Add and paint
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
