import { Footprints } from "lucide-react";
import { Vector3 } from "three";
import { useReadout } from "../../readout";
import type { ToolContext, ToolType } from "../tool";
import { lastTool, useTool } from "../tools";
import { Walk } from "./Walk";
import { WalkPanel } from "./WalkPanel";

/** What a section has cut away is not under the pointer, so from the plan the walker starts on a floor. */
function startOf({ rig, director }: ToolContext): Vector3 {
  const { underPointer } = useReadout.getState();
  director.settle();
  return underPointer ? new Vector3(...underPointer) : rig.target.clone();
}

export const walkTool: ToolType = {
  name: "Walk",
  icon: Footprints,
  shortcut: "G",
  hint: "WASD to walk, Shift to run, Space to jump, arrows to turn; G or Escape leaves",
  Panel: WalkPanel,
  take: (context) => new Walk(context, startOf(context), () => useTool.setState({ tool: lastTool() })),
};
