// What buttons and keys do to the selected blocks.

import type { BlockCommand, BlockMode, Reshaping } from "../../../api/tools/blocks";
import { selectBlocks, setFlag, useBlockFlags, useBlockSelection } from "../../../state/blockSelection";
import { type Block, has, selectedBlocks } from "../../../state/blocks";
import { send } from "../../../state/editing";
import { toast } from "../../../state/toasts";
import { useBlockOptions } from "./options";
import { sizeOf, vector } from "./solids";

/** Sends the command for the selected blocks, unless one is locked, and selects what it makes. */
async function act(command: (ids: string[], blocks: Block[]) => BlockCommand): Promise<void> {
  const blocks = selectedBlocks();
  const locked = blocks.find((block) => has(block, "locked"));
  if (locked) {
    toast(`"${locked.name}" is locked. Unlock it in the outliner to change it.`);
  } else if (blocks.length > 0) {
    const ids = blocks.map(({ id }) => id);
    const made = (await send(command(ids, blocks)))?.made ?? [];
    if (made.length > 0) {
      selectBlocks(made);
    }
  }
}

export const remove = (): Promise<void> => act((blocks) => ({ do: "delete_blocks", blocks }));
export const group = (): Promise<void> => act((blocks) => ({ do: "group_blocks", blocks }));
export const ungroup = (): Promise<void> => act((blocks) => ({ do: "ungroup_blocks", blocks }));

/** The copy is put beside the first block, along that one's own X, where it can be seen. */
export function duplicate(): Promise<void> {
  return act((blocks, [first]) => {
    const step = first && vector(first.axes[0]).multiplyScalar(sizeOf(first).x + 0.5);
    return { do: "duplicate_blocks", blocks, by: step?.toArray() ?? [0, 0, 0] };
  });
}

export function setMode(mode: BlockMode): Promise<void> {
  return act((blocks) => ({ do: "set_block_mode", blocks, mode }));
}

/** Of the shape that is to be drawn, or else of the selected blocks. */
export function flipMode(): void {
  const { shape, mode } = useBlockOptions.getState();
  if (shape) {
    useBlockOptions.setState({ mode: mode === "add" ? "subtract" : "add" });
  } else {
    void setMode(selectedBlocks()[0]?.mode === "add" ? "subtract" : "add");
  }
}

export function paint(material: string, color?: string): Promise<void> {
  const faces = useBlockSelection.getState().parts?.faces;
  return act((blocks) => ({ do: "paint_blocks", blocks, faces, material, color }));
}

/** Edits that keep the numbers of the selected parts leave them selected, so that an inset can be extruded at once. */
export async function reshape(block: Block, reshaping: Reshaping): Promise<void> {
  const { parts } = useBlockSelection.getState();
  const answer = await send({ do: "reshape_block", block: block.id, ...parts, ...reshaping });
  if (answer && ["bevel", "slice", "merge"].includes(reshaping.edit)) {
    selectBlocks([block.id]);
  }
}

export async function rename({ id }: Block, name: string): Promise<boolean> {
  const flags = useBlockFlags.getState();
  const [renamed] = (await send({ do: "rename_block", block: id, name: name.trim() }))?.made ?? [];
  if (renamed !== undefined) {
    setFlag("hidden", [renamed], flags.hidden.has(id));
    setFlag("locked", [renamed], flags.locked.has(id));
    const { blocks } = useBlockSelection.getState();
    useBlockSelection.setState({ blocks: blocks.map((one) => (one === id ? renamed : one)) });
  }
  return renamed !== undefined;
}
