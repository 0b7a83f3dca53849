import { Box } from "lucide-react";
import type { ToolType } from "../tool";
import { BlockHand } from "./BlockHand";
import { BlockPanel } from "./BlockPanel";

export const blockTool: ToolType = {
  name: "Blocks",
  icon: Box,
  shortcut: "B",
  hint: "Choose a shape and drag it out, or click a block and drag its faces, edges and corners",
  Panel: BlockPanel,
  take: (context) => new BlockHand(context),
};
