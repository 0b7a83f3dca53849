import { ChevronRight, Crosshair, Trash2 } from "lucide-react";
import { type ReactElement, useEffect, useRef } from "react";
import type { Outline } from "../api/outline";
import type { CurveListing, DrawnCurve, Placed } from "../api/tools/curves";
import { inWords } from "../fields/values";
import { Section } from "../side/Section";
import { send } from "../state/editing";
import { useWorkspace } from "../state/workspace";
import { IconButton } from "../ui/IconButton";
import { stage } from "../viewport/Stage";
import { curveTool } from "../viewport/tools/curves/curveTool";
import { laid, middleOf } from "../viewport/tools/curves/places";
import { kindInWords, pickCurve, useCurves } from "../viewport/tools/curves/state";
import { useTool } from "../viewport/tools/tools";
import { PlacedFields } from "./PlacedFields";

const AROUND_SITE_METRES = 12;

/** A placement, or the rules of a kind of curve, which cannot be deleted here. */
type Row = Placed & { isKind?: boolean };

function rowsOf({ placed, kinds, curves }: CurveListing): Row[] {
  const isPlaced = (node: string): boolean => placed.some(({ name }) => name === node);
  const ofKinds = kinds
    .filter(({ nodes }) => nodes.length > 0 && !nodes.every(isPlaced))
    .map(({ name, nodes }): Row => {
      const tagged = curves.filter(({ tags }) => tags.includes(name)).map((curve) => curve.name);
      return { name, type: name, isLayer: false, isKind: true, nodes, curves: tagged };
    });
  return [...ofKinds.filter((row) => row.curves.length > 0 || row.name === "clearing"), ...placed];
}

/** With its handles, so that it can be moved. */
function reveal({ site }: Row, curve: DrawnCurve | undefined): void {
  const around = curve ? middleOf(curve) : site && { at: site, radius: AROUND_SITE_METRES };
  useTool.setState({ tool: curveTool });
  pickCurve(curve?.name);
  if (around) {
    useWorkspace.setState({ showPlace: { at: laid(stage.cells, around.at).toArray(), radius: 1.3 * around.radius } });
  }
}

function PlacedRow({ row, outline, listing }: { row: Row; outline: Outline; listing: CurveListing }): ReactElement {
  const open = useCurves(({ tuned }) => tuned === row.name || (tuned === row.type && row.name.startsWith(tuned)));
  const element = useRef<HTMLElement>(null);
  useEffect(() => void (open && element.current?.scrollIntoView({ block: "nearest" })), [open]);
  const title = row.isKind ? kindInWords(row.name) : inWords(row.name);
  const curve = listing.curves.find(({ name }) => name === row.curves[0]);
  const note = row.curves.length > 1 ? `${row.curves.length} curves` : row.name.startsWith(row.type) ? "" : row.type;
  const toggle = (): void => useCurves.setState({ tuned: open ? undefined : row.name });
  const remove = (): void => void send({ do: "delete_placed", name: row.name });
  return (
    <section ref={element} className="fold" aria-label={title}>
      <header>
        <button type="button" aria-label={title} aria-expanded={open} onClick={toggle}>
          <ChevronRight />
          <span className="title">{title}</span>
          <small>{note}</small>
        </button>
        <IconButton
          icon={Crosshair}
          label={`Show ${title}`}
          disabled={!curve && !row.site}
          onClick={() => reveal(row, curve)}
        />
        <IconButton icon={Trash2} label={`Delete ${title}`} disabled={row.isKind} onClick={remove} />
      </header>
      {open && (
        <div className="folded">
          <PlacedFields outline={outline} placed={row} curve={row.curves.length === 1 ? curve : undefined} />
        </div>
      )}
    </section>
  );
}

export function PlacedList({ outline, listing }: { outline: Outline; listing: CurveListing }): ReactElement {
  const rows = rowsOf(listing);
  return (
    <Section title="In this world">
      {rows.map((row) => (
        <PlacedRow key={`${row.isKind} ${row.name}`} row={row} outline={outline} listing={listing} />
      ))}
      {rows.length === 0 && <p className="aside">What you drop or draw is listed here, with its settings.</p>}
    </Section>
  );
}
