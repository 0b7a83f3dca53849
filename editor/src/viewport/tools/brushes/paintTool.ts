import { Paintbrush } from "lucide-react";
import { ask } from "../../../api/client";
import type { Vec2 } from "../../../api/declarations";
import { inWords } from "../../../fields/values";
import { toast } from "../../../state/toasts";
import type { ToolType } from "../tool";
import { Brush, type Craft, type Held } from "./Brush";
import { PaintPanel } from "./PaintPanel";
import type { Touch } from "./Stroke";
import { usePaint, warn } from "./settings";
import { laysIds, paintTarget } from "./targets";

const MOST_PLACES = 64;

function touchFor({ smooths, inverts }: Held): Touch {
  const { way, radius, strength, falloff, amount, id } = usePaint.getState();
  if (laysIds()) {
    const tip = { radius, strength: 1, falloff: 0 };
    return (way === "erase") !== inverts ? { kind: "erase", ...tip } : { kind: "id", ...tip, value: id };
  }
  const tip = { radius, strength, falloff };
  if (smooths || way === "smooth" || way === "erase") {
    return { kind: smooths || way === "smooth" ? "smooth" : "erase", ...tip };
  }
  return { kind: "paint", ...tip, value: (way === "remove") !== inverts ? 0 : amount };
}

async function tellOfOverruling(all: Vec2[]): Promise<void> {
  const target = paintTarget();
  if (target?.holds !== "layer" || usePaint.getState().way !== "paint") {
    return;
  }
  const places = all.filter((_, index) => index % Math.ceil(all.length / MOST_PLACES) === 0);
  // If the world has changed since, or is broken, there is nothing to tell.
  const found = await ask("overruling", { layer: target.name, places }).catch(() => undefined);
  const title = inWords(target.name);
  if (paintTarget()?.name === target.name) {
    warn([
      ...(found?.takenBy ?? []).map((name) => `${inWords(name)} hides ${title} there, as it is higher in their group.`),
      ...(found?.outside ?? []).map((name) => `${title} shows only within ${inWords(name)}, which the stroke left.`),
    ]);
  }
}

const painting: Craft = {
  settings: usePaint,
  repeats: false,
  touch: touchFor,
  aim() {
    const target = paintTarget();
    if (!target) {
      toast("Choose a layer to paint, or add one.");
    }
    return target && (async () => target.name);
  },
  review: (places) => void tellOfOverruling(places),
};

export const paintTool: ToolType = {
  name: "Paint",
  icon: Paintbrush,
  shortcut: "P",
  hint: "Drag to paint; Ctrl removes, Shift smooths, [ and ] size the brush",
  Panel: PaintPanel,
  take: (context) => new Brush(context, painting),
};
