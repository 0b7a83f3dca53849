// The outliner's tree, as the list of its rows that are in view.

import type { BlockFile } from "../api/tools/blocks";
import { type Block, type Blocks, lineOf } from "../state/blocks";

export interface Row {
  /** A block's id, or a file's path. */
  id: string;
  name: string;
  depth: number;
  file: BlockFile;
  block?: Block;
  /** Absent if it has nothing inside. */
  isOpen?: boolean;
}

/** A search shows the blocks whose names hold all its words, under their parents, whatever is folded. */
export function rowsOf(
  { files, all }: Pick<Blocks, "files" | "all">,
  search: string,
  folded: ReadonlySet<string>,
): Row[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const blocks = [...all.values()];
  const found = new Set(
    blocks.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word))).flatMap(lineOf),
  );
  const branch = (row: Row, inside: Block[]): Row[] => {
    const children = inside.filter((block) => found.has(block));
    const isOpen = children.length > 0 ? words.length > 0 || !folded.has(row.id) : undefined;
    const below = (isOpen ? children : []).flatMap((block) =>
      branch({ id: block.id, name: block.name, depth: row.depth + 1, file: row.file, block }, block.children),
    );
    return [{ ...row, isOpen }, ...below];
  };
  return files.flatMap((file) => {
    const tops = blocks.filter((block) => block.file === file && !block.above);
    const rows = branch({ id: file.path, name: file.path.replace(/^blocks\//, ""), depth: 0, file }, tops);
    return words.length > 0 && rows.length === 1 ? [] : rows;
  });
}
