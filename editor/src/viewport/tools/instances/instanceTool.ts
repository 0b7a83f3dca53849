import { MousePointer2 } from "lucide-react";
import type { ToolType } from "../tool";
import { InstanceHand } from "./InstanceHand";
import { InstancePanel } from "./InstancePanel";
import { TOOL_NAME } from "./store";

export const instanceTool: ToolType = {
  name: TOOL_NAME,
  icon: MousePointer2,
  shortcut: "I",
  hint: "Click or drag a box to select, with Shift to add; drag what is selected to move it",
  takesDrags: true,
  Panel: InstancePanel,
  take: (context) => new InstanceHand(context),
};
