import { Mountain } from "lucide-react";
import { send } from "../../../state/editing";
import type { ToolType } from "../tool";
import { Brush, type Craft } from "./Brush";
import { SculptPanel } from "./SculptPanel";
import { type SculptSettings, useSculpt } from "./settings";
import { sculptTarget } from "./targets";

/** For each dab, as a share of the radius, so that a stroke has one shape at any size. */
const RISE = 0.04;

const INVERSES: Partial<Record<SculptSettings["way"], SculptSettings["way"]>> = { raise: "lower", lower: "raise" };

const sculpting: Craft = {
  settings: useSculpt,
  repeats: true,
  touch({ smooths, inverts }) {
    const { way, radius, strength, falloff } = useSculpt.getState();
    const kind = smooths ? "smooth" : (inverts && INVERSES[way]) || way;
    return { kind, radius, strength, falloff, value: kind in INVERSES ? RISE * radius : undefined };
  },
  aim(hit) {
    const terrain = hit.kind === "ground" ? hit.node : undefined;
    const chosen = sculptTarget();
    return async (gesture) => chosen ?? (await send({ do: "prepare_sculpt", terrain, gesture }))?.made[0];
  },
};

export const sculptTool: ToolType = {
  name: "Sculpt",
  icon: Mountain,
  shortcut: "U",
  hint: "Drag to shape the ground; Shift smooths, Ctrl inverts, [ and ] size the brush",
  showsContours: true,
  Panel: SculptPanel,
  take: (context) => new Brush(context, sculpting),
};
