import { SlidersHorizontal } from "lucide-react";
import type { ReactElement } from "react";
import { openTab } from "../../../state/sideTab";
import { IconButton } from "../../../ui/IconButton";
import { Prose } from "../../../ui/Prose";
import { kindInWords, useCurves } from "./state";

const USUAL = ["road", "river", "fence", "stone_wall", "clearing"];

interface Props {
  /** Empty for a bare curve. */
  kind: string;
  described?: boolean;
  onChange: (kind: string) => void;
}

/** Shows the settings of a kind or a placement in the palette. */
export function tune(tuned: string): void {
  useCurves.setState({ tuned });
  openTab("Palette");
}

export function KindChoice({ kind, described, onChange }: Props): ReactElement {
  const kinds = useCurves(({ listing }) => listing.kinds);
  const chosen = kinds.find(({ name }) => name === kind);
  const names = kinds.map(({ name }) => name);
  const options = (some: string[]): ReactElement[] =>
    some.map((name) => (
      <option key={name} value={name}>
        {kindInWords(name)}
      </option>
    ));
  return (
    <>
      <div className="curve-row">
        <span>What it is</span>
        <select aria-label="What it is" value={kind} onChange={({ target }) => onChange(target.value)}>
          {options(USUAL.filter((name) => names.includes(name)))}
          <optgroup label="Graphs and tags">{options(names.filter((name) => !USUAL.includes(name)))}</optgroup>
          <option value="">Just a curve</option>
        </select>
        {chosen && chosen.nodes.length > 0 && (
          <IconButton icon={SlidersHorizontal} label={`Tune ${kindInWords(kind)}`} onClick={() => tune(kind)} />
        )}
      </div>
      {described && chosen && (
        <p>
          <Prose text={chosen.doc} />
        </p>
      )}
    </>
  );
}
