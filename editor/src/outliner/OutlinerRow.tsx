import {
  Box,
  ChevronRight,
  Eye,
  EyeOff,
  FileBox,
  FileWarning,
  Group,
  Lock,
  LockOpen,
  type LucideIcon,
  SquareDashed,
} from "lucide-react";
import { type DragEvent, type MouseEvent, type ReactElement, useState } from "react";
import { type Flag, setFlag, useBlockFlags } from "../state/blockSelection";
import { type Block, has, lineOf } from "../state/blocks";
import { send } from "../state/editing";
import { useWorkspace } from "../state/workspace";
import { boxAround } from "../viewport/tools/blocks/solids";
import type { Row } from "./rows";

export const ROW_PIXELS = 24;
const INDENT_PIXELS = 14;

const FLAGS = {
  locked: { verb: "Lock", on: Lock, off: LockOpen },
  hidden: { verb: "Hide", on: EyeOff, off: Eye },
};

function FlagButton({ row, flag }: { row: Row; flag: Flag }): ReactElement {
  const isOwn = useBlockFlags((flags) => flags[flag].has(row.id));
  const { verb, on, off } = FLAGS[flag];
  const Icon = isOwn || (row.block && has(row.block, flag)) ? on : off;
  return (
    <button
      type="button"
      className="quiet flag"
      tabIndex={-1}
      aria-label={`${verb} ${row.name}`}
      aria-pressed={isOwn}
      title={`${verb} it in this view. The world stays as it is.`}
      onClick={() => setFlag(flag, [row.id], !isOwn)}
    >
      <Icon />
    </button>
  );
}

function iconOf({ block, file }: Row): LucideIcon {
  if (!block) {
    return file.problems.length > 0 ? FileWarning : FileBox;
  }
  return block.faces.length === 0 ? Group : block.mode === "add" ? Box : SquareDashed;
}

function show(block: Block): void {
  const box = boxAround([block]);
  const radius = Math.max(box.min.distanceTo(box.max) / 2, 1);
  useWorkspace.setState({ showPlace: { at: box.min.lerp(box.max, 0.5).toArray(), radius } });
}

let dragged: Block | undefined;

/** Near a row's top edge a block goes before it, and elsewhere into it. It stays in its own file. */
function dropAt({ block, file }: Row, event: DragEvent): "before" | "into" | undefined {
  const isInside = block && lineOf(block).some(({ id }) => id === dragged?.id);
  const isHigh = event.clientY - event.currentTarget.getBoundingClientRect().top < ROW_PIXELS / 3;
  return dragged?.file.path !== file.path || isInside ? undefined : block && isHigh ? "before" : "into";
}

interface Props {
  row: Row;
  index: number;
  selected: boolean;
  onChoose: (event: MouseEvent) => void;
  onFold: () => void;
}

export function OutlinerRow({ row, index, selected, onChoose, onFold }: Props): ReactElement {
  const { block, file, name, depth, isOpen } = row;
  const [drop, setDrop] = useState<"before" | "into">();
  const Icon = iconOf(row);
  const note = block ? block.mode !== "add" && block.mode : !file.isBuilt && "not built";
  const land = (): void => {
    const place = drop === "before" ? { parent: block?.parent ?? "", before: name } : { parent: block?.name ?? "" };
    setDrop(undefined);
    void (dragged && send({ do: "reorder_block", block: dragged.id, ...place }));
  };
  return (
    <div
      className="outliner-row"
      role="treeitem"
      tabIndex={-1}
      aria-label={name}
      aria-level={depth + 1}
      aria-selected={selected}
      aria-expanded={isOpen}
      data-hidden={block && has(block, "hidden")}
      data-mode={block?.mode}
      data-drop={drop}
      style={{ top: index * ROW_PIXELS, paddingLeft: 4 + depth * INDENT_PIXELS }}
      draggable={block && !has(block, "locked")}
      onDragStart={({ dataTransfer }) => {
        dragged = block;
        dataTransfer.setData("text/plain", name);
      }}
      onDragEnd={() => {
        dragged = undefined;
      }}
      onDragOver={(event) => {
        setDrop(dropAt(row, event));
        void (dropAt(row, event) && event.preventDefault());
      }}
      onDragLeave={() => setDrop(undefined)}
      onDrop={land}
    >
      <button type="button" className="quiet twist" tabIndex={-1} aria-label={`Fold ${name}`} onClick={onFold}>
        <ChevronRight />
      </button>
      <button
        type="button"
        className="name"
        tabIndex={-1}
        title={(!block && file.problems[0]?.message) || name}
        onClick={onChoose}
        onDoubleClick={() => block && show(block)}
      >
        <Icon />
        <span>{name}</span>
        <small>{note}</small>
      </button>
      <FlagButton row={row} flag="locked" />
      <FlagButton row={row} flag="hidden" />
    </div>
  );
}
