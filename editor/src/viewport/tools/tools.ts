import { create } from "zustand";
import { explainTool } from "./explain/explainTool";
import type { ToolType } from "./tool";

/** In the order of the rail. */
export const TOOLS: ToolType[] = [explainTool];

export const useTool = create<{ tool: ToolType }>(() => ({ tool: explainTool }));
