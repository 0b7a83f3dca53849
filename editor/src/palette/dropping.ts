// Where what is dragged from the palette would land, and landing it.

import { MathUtils } from "three";
import type { DrawnCurve, Offer } from "../api/tools/curves";
import { send } from "../state/editing";
import { pixelSize } from "../viewport/gizmo/screen";
import { stage } from "../viewport/Stage";
import { lineUnder } from "../viewport/tools/curves/handles";
import { encloses, laid, middleOf, placeUnder } from "../viewport/tools/curves/places";
import { type Landing, useCurves } from "../viewport/tools/curves/state";
import type { Aim } from "../viewport/tools/tool";

const LINE_PIXELS = 14;
const CIRCLE = { pixels: 70, least: 3, most: 200 };

/** An offer, or else one of the world's assemblies. */
export interface Ware extends Omit<Offer, "takes"> {
  takes: Offer["takes"] | "assembly";
}

function curveFor(ware: Ware, aim: Aim, { at }: Landing): DrawnCurve | undefined {
  const { curves } = useCurves.getState().listing;
  if (ware.takes === "curve") {
    return lineUnder(aim, stage, curves, LINE_PIXELS)?.curve;
  }
  const areas = curves.filter(({ closed }) => closed);
  const around = areas.filter((area) => encloses(area, at)).sort((a, b) => middleOf(a).radius - middleOf(b).radius);
  return lineUnder(aim, stage, areas, LINE_PIXELS)?.curve ?? around[0];
}

/** With Shift, it lands on no curve. */
export function landingAt(ware: Ware, event: PointerEvent): Landing | undefined {
  if (!document.elementFromPoint(event.clientX, event.clientY)?.matches(".viewport > canvas")) {
    return undefined;
  }
  const aim = stage.hand.aimOf(event);
  const at = placeUnder(aim, stage.cells, true);
  if (!at || (ware.takes !== "area" && ware.takes !== "curve")) {
    return at && { at };
  }
  const metres = Math.round(CIRCLE.pixels * pixelSize(stage.rig, laid(stage.cells, at)));
  const radius = MathUtils.clamp(metres, CIRCLE.least, CIRCLE.most);
  return { at, radius, curve: event.shiftKey ? undefined : curveFor(ware, aim, { at })?.name };
}

export function landingInWords(landing: Landing | undefined, { takes }: Ware): string {
  if (landing?.curve !== undefined) {
    return `${takes === "area" ? "inside" : "along"} ${landing.curve}; Shift for a circle`;
  }
  return !landing ? "drop it in the viewport" : landing.radius ? `in a circle of ${landing.radius} m` : "here";
}

export async function drop({ type, takes }: Ware, landing: Landing): Promise<void> {
  if (takes === "assembly") {
    await send({ do: "place_assembly", name: type, at: landing.at });
    return;
  }
  const tuned = (await send({ do: "drop", type, ...landing }))?.made[0];
  if (tuned !== undefined) {
    useCurves.setState({ tuned, picked: landing.curve ?? `${tuned}_outline`, point: undefined });
  }
}
