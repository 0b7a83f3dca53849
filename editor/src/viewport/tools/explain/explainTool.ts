import { MessageCircleQuestion } from "lucide-react";
import { circle, dots, empty, lines, onGround, themeColor } from "../../draw/marks";
import type { Pointer, Tool, ToolContext, ToolType } from "../tool";
import { ExplainCard } from "./ExplainCard";
import { RADII } from "./findings";
import { pose, useQuestion } from "./question";

/** The ring is at least this wide on the screen, until the card says otherwise. */
const RADIUS_PIXELS = 24;
const WIDEST_BY_DEFAULT = 20;

function mark({ marks, cells }: ToolContext): void {
  const { question, answer } = useQuestion.getState();
  empty(marks);
  if (!question) {
    return;
  }
  const origin = marks.position.fromArray(question.at);
  marks.add(lines([onGround(circle(question.radius), origin, cells.heightAt)], themeColor("accent"), 2));
  for (const kept of [false, true]) {
    const points = (answer?.points ?? []).filter((point) => (point.dropped_by === null) === kept);
    const places = points.flatMap(({ x, y, z }) => [x - origin.x, y - origin.y, z - origin.z]);
    marks.add(dots(places, themeColor(kept ? "good" : "error"), kept ? 9 : 7));
  }
}

function askAt(pointer: Pointer, { rig }: ToolContext): void {
  const hit = pointer.pick(["ground", "mesh", "instance"]);
  if (!hit) {
    pose();
    return;
  }
  const metres = Math.min(RADIUS_PIXELS * rig.metresPerPixel(hit.place.distanceTo(rig.eye())), WIDEST_BY_DEFAULT);
  const radius = RADII.find((choice) => choice >= metres) ?? WIDEST_BY_DEFAULT;
  pose(
    hit.kind === "instance"
      ? { at: hit.pivot.toArray(), radius, instance: { asset: hit.asset, node: hit.node } }
      : { at: hit.place.toArray(), radius },
  );
}

export const explainTool: ToolType = {
  name: "Ask why",
  icon: MessageCircleQuestion,
  shortcut: "Y",
  hint: "Click the ground to ask why something is there, or is not",
  Panel: ExplainCard,
  take(context): Tool {
    const dispose = useQuestion.subscribe((asked, before) => {
      if (asked.question !== before.question || asked.answer !== before.answer) {
        mark(context);
        context.redraw();
      }
    });
    return {
      click: (pointer) => askAt(pointer, context),
      cancel: () => pose(),
      groundChanged: () => mark(context),
      dispose,
    };
  },
};
