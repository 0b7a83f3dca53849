import { type NodeProps, useStore } from "@xyflow/react";
import {
  Boxes,
  ChevronDown,
  ChevronUp,
  CircleAlert,
  Layers,
  LogIn,
  LogOut,
  type LucideIcon,
  TriangleAlert,
} from "lucide-react";
import { memo, type ReactElement } from "react";
import { rename, toggleFolding } from "../actions/nodes";
import { CARD, type Card, pinsOf } from "../model/card";
import { useLocal } from "../model/local";
import type { Report } from "../model/reports";
import { CardFoot } from "./CardFoot";
import { DETAIL_ZOOM } from "./camera";
import type { CardNode } from "./flow";
import { PinView } from "./PinView";
import { TitleField } from "./TitleField";

const ICONS: Record<Card["role"], LucideIcon | undefined> = {
  node: undefined,
  layer: Layers,
  input: LogIn,
  output: LogOut,
};

function Title({ card, renaming }: { card: Card; renaming: boolean }): ReactElement {
  const Icon = card.inside ? Boxes : ICONS[card.role];
  const onDone = (name: string | undefined): void => {
    useLocal.setState({ renaming: undefined });
    if (name !== undefined) {
      void rename(card.id, name);
    }
  };
  const help = [`${card.name}: ${card.caption}`, card.help, card.inside && "Double-click to enter it."];
  const caption = { no: card.caption, yes: "bypassed", sometimes: `${card.caption}?` }[card.bypassed];
  return (
    <div className="graph-title" title={help.filter(Boolean).join("\n")}>
      {Icon && <Icon />}
      {renaming ? (
        <TitleField label="Node name" text={card.name} onDone={onDone} />
      ) : (
        <>
          <span className="graph-name">{card.name}</span>
          {caption !== card.name && <span className="graph-caption">{caption}</span>}
        </>
      )}
    </div>
  );
}

function Folder({ card }: { card: Card }): ReactElement {
  const label = card.unfolded ? "Hide unused pins" : "Show all pins";
  const hidesWires = card.folded.some(({ role }) => role !== "setting");
  return (
    <button
      type="button"
      className={`graph-folder nodrag ${hidesWires || card.unfolded ? "shown" : ""}`}
      aria-label={label}
      title={`${label} (E)\n${card.folded.map((pin) => pin.label).join(", ")}`.trim()}
      tabIndex={-1}
      onClick={() => toggleFolding([card.id])}
    >
      {card.unfolded ? <ChevronUp /> : <ChevronDown />}
    </button>
  );
}

function Complaint({ report: { errors, warnings } }: { report: Report }): ReactElement {
  return (
    <div className="graph-complaint" role="note" aria-label={errors.length > 0 ? "Error" : "Warning"}>
      {errors.length > 0 ? <CircleAlert /> : <TriangleAlert />}
      <span>{[...errors, ...warnings].join("\n")}</span>
    </div>
  );
}

/** As large as fits across the card, within reason. */
function farFontSize(name: string): number {
  return Math.round(Math.max(Math.min((1.55 * CARD.width) / name.length, 44), 22));
}

function Contents({ card, report }: CardNode["data"]): ReactElement {
  const renaming = useLocal((local) => local.renaming === card.id);
  const isNear = useStore((flow) => flow.transform[2] >= DETAIL_ZOOM) || renaming;
  const tone = report?.errors.length ? "failed" : report?.warnings.length ? "warned" : "";
  const looks = [card.role, `tint-${card.tint}`, tone, card.bypassed === "yes" && "bypassed", !isNear && "far"];
  return (
    <fieldset className={`graph-card ${looks.filter(Boolean).join(" ")}`} aria-label={`Node ${card.name}`}>
      {isNear ? (
        <>
          <Title card={card} renaming={renaming} />
          {card.hasFoot && <CardFoot card={card} result={report?.result} />}
          {card.note && (
            <div className="graph-note" title={card.note}>
              {card.note}
            </div>
          )}
          {(card.unfolded || card.folded.length > 0) && <Folder card={card} />}
          {report && tone && <Complaint report={report} />}
        </>
      ) : (
        <span className="graph-name" style={{ fontSize: farFontSize(card.name) }}>
          {card.name}
        </span>
      )}
      {pinsOf(card).map((pin) => (
        <PinView key={`${pin.role} ${pin.id}`} card={card} pin={pin} labelled={isNear} />
      ))}
    </fieldset>
  );
}

/** Kept from the node's place, so that a drag redraws none of it. */
const KeptContents = memo(Contents);

export function CardView({ data }: NodeProps<CardNode>): ReactElement {
  return <KeptContents {...data} />;
}
