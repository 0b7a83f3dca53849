// Which blocks this page has selected, hidden and locked. None of it is part of the world.

import { create } from "zustand";
import type { Parts } from "../api/tools/blocks";

export interface BlockSelection {
  /** Ids, such as "blocks/main.toml/wall". */
  blocks: string[];
  /** Of the one block that is selected. */
  parts?: Parts;
}

export const useBlockSelection = create<BlockSelection>(() => ({ blocks: [] }));

export function selectBlocks(blocks: string[]): void {
  useBlockSelection.setState({ blocks, parts: undefined });
}

export function toggleBlock(id: string): void {
  const { blocks } = useBlockSelection.getState();
  selectBlocks(blocks.includes(id) ? blocks.filter((one) => one !== id) : [...blocks, id]);
}

export type Flag = "hidden" | "locked";

/** The ids of blocks, and the paths of files. Each holds for all that is inside it too. */
export const useBlockFlags = create<Record<Flag, ReadonlySet<string>>>(() => ({
  hidden: new Set(),
  locked: new Set(),
}));

export function setFlag(flag: Flag, ids: string[], on: boolean): void {
  const flagged = new Set(useBlockFlags.getState()[flag]);
  const { size } = flagged;
  for (const id of ids) {
    on ? flagged.add(id) : flagged.delete(id);
  }
  if (flagged.size !== size) {
    useBlockFlags.setState({ [flag]: flagged });
  }
}
