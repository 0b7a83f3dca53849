import { create } from "zustand";
import { blockTool } from "./blocks/blockTool";
import { paintTool } from "./brushes/paintTool";
import { sculptTool } from "./brushes/sculptTool";
import { curveTool } from "./curves/curveTool";
import { explainTool } from "./explain/explainTool";
import { instanceTool } from "./instances/instanceTool";
import type { ToolType } from "./tool";
import { walkTool } from "./walk/walkTool";
import { wallTool } from "./walls/wallTool";

/** In the order of the rail. */
export const TOOLS: ToolType[] = [
  explainTool,
  sculptTool,
  paintTool,
  curveTool,
  instanceTool,
  blockTool,
  wallTool,
  walkTool,
];

export const useTool = create<{ tool: ToolType }>(() => ({ tool: explainTool }));

let last = explainTool;
useTool.subscribe(({ tool }, before) => {
  last = tool === before.tool ? last : before.tool;
});

/** The one that was in hand before this one. */
export function lastTool(): ToolType {
  return last;
}
