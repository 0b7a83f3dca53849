import "./outliner.css";
import { Eye } from "lucide-react";
import { type KeyboardEvent, type ReactElement, type RefObject, useEffect, useMemo, useRef, useState } from "react";
import { selectBlocks, setFlag, toggleBlock, useBlockFlags, useBlockSelection } from "../state/blockSelection";
import { lineOf, useBlocks, watchBlocks } from "../state/blocks";
import { IconButton } from "../ui/IconButton";
import { counted } from "../ui/numbers";
import { remove } from "../viewport/tools/blocks/actions";
import { blockTool } from "../viewport/tools/blocks/blockTool";
import { useBlockOptions } from "../viewport/tools/blocks/options";
import { useTool } from "../viewport/tools/tools";
import { OutlinerRow, ROW_PIXELS } from "./OutlinerRow";
import { type Row, rowsOf } from "./rows";

/** Ctrl adds or takes away one, and Shift takes all from the last that was selected. A file stands for its blocks. */
function choose(rows: Row[], index: number, keys: { ctrlKey: boolean; metaKey: boolean; shiftKey: boolean }): void {
  const row = rows[index];
  const [anchor] = useBlockSelection.getState().blocks;
  const from = rows.findIndex(({ id }) => id === anchor);
  const idsOf = (some: Row[]): string[] => some.flatMap(({ block }) => block?.id ?? []);
  if (!row?.block) {
    selectBlocks(idsOf(rows.filter(({ file, depth }) => file === row?.file && depth === 1)));
  } else if (keys.ctrlKey || keys.metaKey) {
    toggleBlock(row.id);
  } else if (keys.shiftKey && from >= 0) {
    selectBlocks(idsOf(from < index ? rows.slice(from, index + 1) : rows.slice(index, from + 1).reverse()));
  } else {
    selectBlocks([row.id]);
  }
  useBlockOptions.setState({ shape: undefined });
  useTool.setState({ tool: blockTool });
}

function onKey(event: KeyboardEvent<HTMLElement>, rows: Row[]): void {
  const last = useBlockSelection.getState().blocks.at(-1);
  const places = rows.flatMap(({ block }, index) => (block ? [index] : []));
  const at = places.findIndex((index) => rows[index]?.id === last);
  const next = places[event.key === "ArrowDown" ? at + 1 : event.key === "ArrowUp" ? at - 1 : -1];
  if (next !== undefined) {
    event.preventDefault();
    // The row that has the focus may scroll out of the page.
    event.currentTarget.focus();
    choose(rows, next, event);
  } else if (event.key === "Delete" && !event.defaultPrevented) {
    event.preventDefault();
    void remove();
  }
}

/** Unfolds what the last selected block is in, and scrolls to it. */
function useReveal(list: RefObject<HTMLElement | null>, rows: Row[], unfold: (ids: string[]) => void): void {
  const last = useBlockSelection(({ blocks }) => blocks.at(-1));
  const revealed = useRef<string>(undefined);
  useEffect(() => {
    const block = useBlocks.getState().all.get(last ?? "");
    const top = ROW_PIXELS * rows.findIndex(({ id }) => id === last);
    if (!block || !list.current || last === revealed.current) {
      return;
    }
    if (top < 0) {
      unfold([block.file.path, ...lineOf(block).map(({ id }) => id)]);
      return;
    }
    const { scrollTop, clientHeight } = list.current;
    list.current.scrollTop = Math.min(top, Math.max(scrollTop, top + ROW_PIXELS - clientHeight));
    revealed.current = last;
  });
}

/** Only the rows that can be in view are in the page. */
function Tree({ rows, fold }: { rows: Row[]; fold: (ids: string[], on: boolean) => void }): ReactElement {
  const list = useRef<HTMLDivElement>(null);
  const [first, setFirst] = useState(0);
  const selected = new Set(useBlockSelection(({ blocks }) => blocks));
  useReveal(list, rows, (ids) => fold(ids, false));
  return (
    <div
      ref={list}
      className="outliner-tree"
      role="tree"
      aria-label="Blocks"
      aria-multiselectable
      tabIndex={0}
      onScroll={({ currentTarget }) => setFirst(Math.floor(currentTarget.scrollTop / ROW_PIXELS))}
      onKeyDown={(event) => onKey(event, rows)}
    >
      <div style={{ height: rows.length * ROW_PIXELS }} />
      {rows.slice(first, first + Math.ceil(innerHeight / ROW_PIXELS)).map((row, offset) => (
        <OutlinerRow
          key={row.id}
          row={row}
          index={first + offset}
          selected={selected.has(row.id)}
          onChoose={(event) => choose(rows, first + offset, event)}
          onFold={() => fold([row.id], row.isOpen === true)}
        />
      ))}
    </div>
  );
}

export function Outliner(): ReactElement {
  const { files, all, version } = useBlocks();
  const { hidden } = useBlockFlags();
  const [search, setSearch] = useState("");
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const rows = useMemo(() => rowsOf({ files, all }, search, folded), [files, all, search, folded]);
  useEffect(watchBlocks, []);
  const fold = (ids: string[], on: boolean): void => {
    const next = new Set(on ? [...folded, ...ids] : [...folded].filter((id) => !ids.includes(id)));
    setFolded(next.size === folded.size ? folded : next);
  };
  return (
    <div className="outliner">
      <header>
        <input
          type="search"
          aria-label="Search the blocks"
          placeholder={`Search ${counted(all.size, "block")}`}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <IconButton
          icon={Eye}
          label="Show all"
          disabled={hidden.size === 0}
          onClick={() => setFlag("hidden", [...hidden], false)}
        />
      </header>
      {rows.length === 0 && version !== undefined && (
        <p className="aside">
          {all.size > 0
            ? "No block has such a name."
            : "This world has no blocks yet. Press B in the viewport to draw one."}
        </p>
      )}
      <Tree key={search} rows={rows} fold={fold} />
    </div>
  );
}
