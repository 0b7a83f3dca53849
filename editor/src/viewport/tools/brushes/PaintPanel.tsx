import { Plus, ScanEye } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import type { Outline } from "../../../api/outline";
import { inWords } from "../../../fields/values";
import { AddLayerDialog } from "../../../layers/AddLayerDialog";
import { isHidden, materialsOf, setHidden } from "../../../layers/facts";
import { useServer } from "../../../state/server";
import { IconButton } from "../../../ui/IconButton";
import { Segments } from "../../../ui/Segments";
import { inspectInstead } from "../../inspection/inspected";
import { Dial, Row, SHARE, TipDials, Warning, Warnings } from "./controls";
import { usePaint, useStroke } from "./settings";
import { choosePaintTarget, laysIds, type PaintTarget, paintTarget, paintTargets, useBrushNodes } from "./targets";

const PAINT = { value: "paint", label: "Paint" } as const;
const ERASE = { value: "erase", label: "Erase", hint: "Back to what the rules give" } as const;
const WAYS = [
  PAINT,
  { value: "remove", label: "Remove", hint: "Also what the rules put there. Paint does this with Ctrl." },
  { value: "smooth", label: "Smooth", hint: "Any brush does this with Shift" },
  ERASE,
] as const;
const HOLDINGS = [
  { value: "mask", label: "A mask", hint: "Values from 0 to 1, which blend" },
  { value: "ids", label: "Ids", hint: "Whole numbers from 0 to 255, with hard edges" },
] as const;

/** By default, a mask is shown on the ground if nothing else shows it. */
function useDrape(name: string | undefined, outline: Outline | undefined): [boolean, () => void] {
  const [chosen, setChosen] = useState<{ name?: string; shown: boolean }>();
  const layer = outline?.layers.find((one) => one.name === name);
  const showsItself = outline && layer && (layer.network !== undefined || materialsOf(outline, layer).length > 0);
  const shown = name !== undefined && (chosen?.name === name ? chosen.shown : !showsItself);
  useEffect(() => {
    inspectInstead(shown ? name : undefined);
    useStroke.setState({ warnings: [] });
    return () => inspectInstead(undefined);
  }, [name, shown]);
  return [shown, () => setChosen({ name, shown: !shown })];
}

function TargetMenu({ target }: { target?: PaintTarget }): ReactElement {
  const all = paintTargets();
  const group = (label: string, members: PaintTarget[]): ReactElement | false =>
    members.length > 0 && (
      <optgroup label={label}>
        {members.map(({ name, holds }) => (
          <option key={name} value={name}>
            {holds === "layer" ? inWords(name) : name}
          </option>
        ))}
      </optgroup>
    );
  return (
    <select
      aria-label="What to paint"
      value={target?.name ?? ""}
      onChange={({ target: menu }) => {
        choosePaintTarget(menu.value);
        menu.blur();
      }}
    >
      {!target && <option value="">Choose…</option>}
      {group(
        "Layers",
        all.filter(({ holds }) => holds === "layer"),
      )}
      {group(
        "Paint nodes",
        all.filter(({ holds }) => holds !== "layer"),
      )}
    </select>
  );
}

function Controls({ target }: { target: PaintTarget }): ReactElement {
  const settings = usePaint();
  const ids = laysIds();
  return (
    <>
      {target.holds === "nothing" && (
        <Row label="Holds" hint="The first stroke settles this">
          <Segments
            label="Holds"
            options={HOLDINGS}
            value={ids ? "ids" : "mask"}
            onChange={(holds) => usePaint.setState({ startsIds: holds === "ids" })}
          />
        </Row>
      )}
      <Segments
        label="Brush"
        options={ids ? [PAINT, ERASE] : WAYS}
        value={ids && settings.way !== "erase" ? "paint" : settings.way}
        onChange={(way) => usePaint.setState({ way })}
      />
      <TipDials tip={settings} hard={ids} onChange={(change) => usePaint.setState(change)} />
      <Dial
        key={String(ids)}
        label={ids ? "Id" : "Amount"}
        hint={ids ? "The id to lay" : "The value to lay. Less than 1 gives thinner plants."}
        spec={ids ? { ...SHARE, kind: "integer", max: 255 } : SHARE}
        value={ids ? settings.id : settings.amount}
        onChange={(value) => usePaint.setState(ids ? { id: value } : { amount: value })}
      />
      <Warnings radius={settings.radius} />
    </>
  );
}

export function PaintPanel(): ReactElement {
  const outline = useServer(({ state }) => state?.outline);
  const [adding, setAdding] = useState(false);
  useBrushNodes();
  usePaint((settings) => settings.target);
  const target = paintTarget();
  const layer = outline?.layers.find(({ name }) => name === target?.name);
  const [draped, toggleDrape] = useDrape(target?.name, outline);
  return (
    <section className="floating brush-panel" aria-label="Paint">
      {paintTargets().length > 0 ? (
        <div className="line">
          <TargetMenu target={target} />
          <IconButton icon={ScanEye} label="Show the mask on the ground" pressed={draped} onClick={toggleDrape} />
          <IconButton icon={Plus} label="Add a layer" onClick={() => setAdding(true)} />
        </div>
      ) : (
        <>
          <p>Plants, rocks and paths are painted on layers. This world has none yet.</p>
          <button type="button" className="primary" onClick={() => setAdding(true)}>
            <Plus /> Add a layer
          </button>
        </>
      )}
      {target && <Controls target={target} />}
      {layer && isHidden(layer) && (
        <Warning>
          This layer is hidden, so its paint does not show.{" "}
          <button type="button" onClick={() => setHidden(layer, false)}>
            Show it
          </button>
        </Warning>
      )}
      {adding && outline && (
        <AddLayerDialog outline={outline} onAdded={choosePaintTarget} onClose={() => setAdding(false)} />
      )}
    </section>
  );
}
