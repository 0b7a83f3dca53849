import { create } from "zustand";
import { blockTool } from "./blocks/blockTool";
import { paintTool } from "./brushes/paintTool";
import { sculptTool } from "./brushes/sculptTool";
import { curveTool } from "./curves/curveTool";
import { explainTool } from "./explain/explainTool";
import { instanceTool } from "./instances/instanceTool";
import type { ToolType } from "./tool";

/** In the order of the rail. */
export const TOOLS: ToolType[] = [explainTool, sculptTool, paintTool, curveTool, instanceTool, blockTool];

export const useTool = create<{ tool: ToolType }>(() => ({ tool: explainTool }));
