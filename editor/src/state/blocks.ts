// The world's blocks. They are kept up with it while something shows them, or some are hidden.

import { create } from "zustand";
import { ask, Refusal, unanswered } from "../api/client";
import type { BlockFile, ListedBlock, StandIn } from "../api/tools/blocks";
import { type Flag, selectBlocks, setFlag, useBlockFlags, useBlockSelection } from "./blockSelection";
import { useServer } from "./server";
import { toast } from "./toasts";

export interface Block extends ListedBlock {
  id: string;
  file: BlockFile;
  above?: Block;
  children: Block[];
}

export interface Blocks {
  version?: number;
  files: BlockFile[];
  /** By id, in the order written. */
  all: ReadonlyMap<string, Block>;
  /** For the meshes that hidden blocks have a part in. */
  standIns: StandIn[];
}

export const useBlocks = create<Blocks>(() => ({ files: [], all: new Map(), standIns: [] }));

function indexed(files: BlockFile[]): Map<string, Block> {
  const all = new Map<string, Block>();
  for (const file of files) {
    for (const listed of file.blocks) {
      const id = `${file.path}/${listed.name}`;
      all.set(id, { ...listed, id, file, children: [] });
    }
  }
  for (const block of all.values()) {
    block.above = all.get(`${block.file.path}/${block.parent}`);
    block.above?.children.push(block);
  }
  return all;
}

/** The block, and then each that it is inside. */
export function lineOf(block: Block): Block[] {
  return [block, ...(block.above ? lineOf(block.above) : [])];
}

/** The block, and then all that are inside it. */
export function familyOf(block: Block): Block[] {
  return [block, ...block.children.flatMap(familyOf)];
}

export function has(block: Block, flag: Flag): boolean {
  const flagged = useBlockFlags.getState()[flag];
  return flagged.size > 0 && (flagged.has(block.file.path) || lineOf(block).some(({ id }) => flagged.has(id)));
}

/** Whether it takes away, by itself or as a part of what it is in. */
export function cuts(block: Block): boolean {
  return lineOf(block).some(({ mode }) => mode !== "add");
}

export function selectedBlocks(): Block[] {
  const { all } = useBlocks.getState();
  return useBlockSelection.getState().blocks.flatMap((id) => all.get(id) ?? []);
}

/** Otherwise a new block could come to have the name of a hidden one. */
function forgetThoseGone({ version, files, all }: Blocks): void {
  const { state } = useServer.getState();
  const { commands, revision } = unanswered();
  if (commands > 0 || !state || state.revision < revision || state.version !== version) {
    return;
  }
  const isBroken = (id: string): boolean => files.some(({ path, problems }) => problems[0] && id.startsWith(path));
  const isGone = (id: string): boolean => !all.has(id) && !isBroken(id) && !files.some(({ path }) => path === id);
  const { blocks } = useBlockSelection.getState();
  if (blocks.some(isGone)) {
    selectBlocks(blocks.filter((id) => !isGone(id)));
  }
  for (const flag of ["hidden", "locked"] as const) {
    setFlag(flag, [...useBlockFlags.getState()[flag]].filter(isGone), false);
  }
}

/** Runs the work when called, but once at a time: calls that come meanwhile make it run once more. */
function inTurn(work: () => Promise<void>): () => Promise<void> {
  let [isDue, isRunning] = [false, false];
  return async () => {
    isDue = true;
    while (isDue && !isRunning) {
      [isDue, isRunning] = [false, true];
      // Any other failure is followed by a new version or a new connection.
      await work().catch((error) => error instanceof Refusal && toast(error.message, "error"));
      isRunning = false;
    }
  };
}

const refreshStandIns = inTurn(async () => {
  const { all, standIns } = useBlocks.getState();
  const blocks = [...all.values()].filter((block) => has(block, "hidden")).map(({ id }) => id);
  const replaced = blocks.length > 0 ? (await ask("hide_blocks", { blocks })).replaced : [];
  if (replaced.length + standIns.length > 0) {
    useBlocks.setState({ standIns: replaced });
  }
});

let watchers = 0;

const refresh = inTurn(async () => {
  if (useServer.getState().state?.readable && watchers + useBlockFlags.getState().hidden.size > 0) {
    const { version, files } = await ask("blocks", {});
    useBlocks.setState({ version, files, all: indexed(files) });
    forgetThoseGone(useBlocks.getState());
    void refreshStandIns();
  }
});

/** Keeps `useBlocks` up to date. Returns what stops that. */
export function watchBlocks(): () => void {
  watchers += 1;
  void refresh();
  return () => {
    watchers -= 1;
  };
}

useServer.subscribe(({ state, connection }, before) => {
  if (state?.version !== before.state?.version || (connection === "open" && before.connection !== "open")) {
    void refresh();
  }
});

useBlockFlags.subscribe(({ hidden }, before) => hidden !== before.hidden && void refreshStandIns());
