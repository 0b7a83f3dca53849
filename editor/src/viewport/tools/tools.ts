import { create } from "zustand";
import { explainTool } from "./explain/explainTool";
import { instanceTool } from "./instances/instanceTool";
import type { ToolType } from "./tool";

/** In the order of the rail. */
export const TOOLS: ToolType[] = [explainTool, instanceTool];

export const useTool = create<{ tool: ToolType }>(() => ({ tool: explainTool }));
