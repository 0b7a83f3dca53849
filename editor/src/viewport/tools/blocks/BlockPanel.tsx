import "./blocks.css";
import { ListTree, MousePointer2, PersonStanding } from "lucide-react";
import { type ReactElement, useLayoutEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";
import type { BlockMode, Parts } from "../../../api/tools/blocks";
import { PlainNumber } from "../../../fields/PlainNumber";
import { useBlockFlags, useBlockSelection } from "../../../state/blockSelection";
import { has, selectedBlocks, useBlocks } from "../../../state/blocks";
import { openTab } from "../../../state/sideTab";
import { IconButton } from "../../../ui/IconButton";
import { counted } from "../../../ui/numbers";
import { Segments } from "../../../ui/Segments";
import { type Shortcut, useShortcuts } from "../../../ui/shortcuts";
import { duplicate, flipMode, group, remove, setMode, ungroup } from "./actions";
import { GIZMOS, GizmoButtons, Heading, Measures } from "./BlockFields";
import { Labels } from "./Labels";
import { MaterialRow } from "./MaterialRow";
import { useBlockOptions } from "./options";
import { PartActions } from "./PartActions";
import { editedBlock } from "./picking";
import { SHAPES } from "./shapes";

const GRIDS = [0, 0.05, 0.1, 0.25, 0.5, 1, 2];
const set = useBlockOptions.setState;

const ADD_OR_SUBTRACT = [
  { value: "add", label: "Add", hint: "It adds to the blocks before it (N)" },
  { value: "subtract", label: "Subtract", hint: "It cuts the blocks before it (N)" },
] as const;
const MODES = [
  ...ADD_OR_SUBTRACT,
  { value: "intersect", label: "Keep", hint: "Only what is inside it is kept" },
] as const;

const SHORTCUTS: Shortcut[] = [
  ...SHAPES.map(({ shape, label, key }) => ({ keys: [key], label, run: () => set({ shape }) })),
  ...GIZMOS.map(({ gizmo, label, shortcut }) => ({ keys: [shortcut], label, run: () => set({ gizmo }) })),
  { keys: ["N"], label: "Add or subtract", run: flipMode },
  { keys: ["Ctrl+D"], label: "Duplicate", run: duplicate },
  { keys: ["Ctrl+G"], label: "Group", run: group },
  { keys: ["Ctrl+Shift+G"], label: "Ungroup", run: ungroup },
  { keys: ["Delete", "Backspace"], label: "Delete", run: remove },
];

function Palette(): ReactElement {
  const { shape: chosen, grid, figure } = useBlockOptions();
  return (
    <>
      <div className="block-row block-shapes">
        <IconButton
          icon={MousePointer2}
          label="Select and edit"
          shortcut="Escape"
          pressed={!chosen}
          onClick={() => set({ shape: undefined })}
        />
        {SHAPES.map(({ shape, label, key, icon }) => (
          <IconButton
            key={shape}
            icon={icon}
            label={label}
            shortcut={key}
            pressed={shape === chosen}
            onClick={() => set({ shape })}
          />
        ))}
      </div>
      <div className="block-row">
        <span>Snap</span>
        <select aria-label="Snap" value={grid} onChange={({ target }) => set({ grid: Number(target.value) })}>
          {GRIDS.map((metres) => (
            <option key={metres} value={metres}>
              {metres > 0 ? `${metres} m` : "Off"}
            </option>
          ))}
        </select>
        <IconButton
          icon={PersonStanding}
          label="A figure 1.8 m tall, for scale"
          pressed={figure}
          onClick={() => set({ figure: !figure })}
        />
        <IconButton icon={ListTree} label="Open the outliner" onClick={() => openTab("Outliner")} />
      </div>
    </>
  );
}

function NewBlock(): ReactElement {
  const { shape, mode, sides } = useBlockOptions();
  return (
    <>
      <div className="block-row">
        <Segments label="Mode" options={ADD_OR_SUBTRACT} value={mode} onChange={(to) => set({ mode: to })} />
        {SHAPES.find((one) => one.shape === shape)?.isRound && (
          <PlainNumber
            label="Sides"
            unit="sides"
            whole
            min={3}
            max={128}
            value={sides}
            onChange={(to) => set({ sides: to })}
          />
        )}
      </div>
      <p className="doc">Drag its base on the ground or on a face, then set its height.</p>
    </>
  );
}

function partsInWords({ vertices, edges, faces }: Parts): string {
  const counts = { corner: vertices.length, edge: edges.length, face: faces.length };
  return Object.entries(counts)
    .flatMap(([noun, count]) => (count > 0 ? [counted(count, noun)] : []))
    .join(", ");
}

function Selected(): ReactElement {
  useBlocks(({ all }) => all);
  useBlockFlags();
  const { parts: chosen } = useBlockSelection();
  const [[first, ...others], edited] = [selectedBlocks(), editedBlock()];
  if (!first) {
    return <p className="doc">Click a block to select it, and Shift+click for more. Or choose a shape to draw.</p>;
  }
  const blocks = [first, ...others];
  const parts = edited && chosen;
  return (
    <fieldset disabled={blocks.some((block) => has(block, "locked"))}>
      {parts ? (
        <div className="block-row">
          <strong>{`${partsInWords(parts)} of ${first.name}`}</strong>
        </div>
      ) : (
        <>
          <Heading blocks={blocks} />
          <div className="block-row">
            <Segments<BlockMode> label="Mode" options={MODES} value={first.mode} onChange={setMode} />
            <GizmoButtons scales={edited !== undefined} />
          </div>
        </>
      )}
      {others.length === 0 && !parts && !has(first, "locked") && <Measures key={first.id} block={first} />}
      {(!parts || parts.faces.length > 0) && <MaterialRow blocks={[first, ...others]} parts={parts} />}
      {edited && <PartActions block={edited} parts={parts} />}
    </fieldset>
  );
}

export function BlockPanel(): ReactElement {
  const panel = useRef<HTMLElement>(null);
  const viewport = useRef<HTMLElement>(null);
  const [host, setHost] = useState<HTMLElement | null>(null);
  const draws = useBlockOptions(({ shape }) => shape !== undefined);
  useLayoutEffect(() => {
    viewport.current = panel.current?.closest<HTMLElement>("[data-keys]") ?? null;
    setHost(viewport.current);
  }, []);
  useShortcuts("Blocks", SHORTCUTS, viewport);
  return (
    <section ref={panel} className="floating block-panel" aria-label="Block tool">
      <Palette />
      <hr />
      {draws ? <NewBlock /> : <Selected />}
      {host && createPortal(<Labels />, host)}
    </section>
  );
}
