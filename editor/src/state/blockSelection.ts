// The selected blocks. They stay selected when the block tool is put down.

import { create } from "zustand";

/** A block's id is its file's path from the world's folder, a slash, and its name. */
export const useBlockSelection = create<{ blocks: string[] }>(() => ({ blocks: [] }));
