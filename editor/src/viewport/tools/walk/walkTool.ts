import { Footprints } from "lucide-react";
import { Vector3 } from "three";
import { useReadout } from "../../readout";
import type { ToolContext, ToolType } from "../tool";
import { lastTool, useTool } from "../tools";
import { wallTool } from "../walls/wallTool";
import { Walk } from "./Walk";
import { WalkPanel } from "./WalkPanel";

/** The plan shows floors, so from there the walker starts on the ground and not on a roof. */
function startOf({ rig, cells, director }: ToolContext): Vector3 {
  const { underPointer } = useReadout.getState();
  director.settle();
  const place = underPointer ? new Vector3(...underPointer) : rig.target.clone();
  return lastTool() === wallTool ? place.setZ(cells.heightAt(place.x, place.y) ?? 0) : place;
}

export const walkTool: ToolType = {
  name: "Walk",
  icon: Footprints,
  shortcut: "G",
  hint: "WASD to walk, Shift to run, Space to jump, arrows to turn; G or Escape leaves",
  Panel: WalkPanel,
  take: (context) => new Walk(context, startOf(context), () => useTool.setState({ tool: lastTool() })),
};
