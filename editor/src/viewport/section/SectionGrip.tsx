// The outline of the section plane, and a grip to drag it by. They lie over the picture, so they work with any tool.

import { MoveVertical } from "lucide-react";
import { type PointerEvent, type ReactElement, useRef, useSyncExternalStore } from "react";
import { Vector2, Vector3 } from "three";
import type { Rig } from "../camera/Rig";
import { pixelSize, projector } from "../gizmo/screen";
import { useReadout } from "../readout";
import { stage } from "../Stage";
import { type Section, useSection } from "./section";

/** Half the outline's side, as a share of the distance to what is looked at. */
const REACH = 0.2;
const STEP_METRES = 0.05;
/** The grip keeps clear of the bars at the viewport's edges. */
const MARGIN_PIXELS = 64;

function cornersOf({ axis, at }: Section, rig: Rig): Vector3[] {
  const reach = REACH * rig.distance;
  return [0, 1, 2, 3].map((corner) =>
    new Vector3()
      .setComponent((axis + 1) % 3, corner % 3 === 0 ? -reach : reach)
      .setComponent((axis + 2) % 3, corner < 2 ? -reach : reach)
      .add(rig.target)
      .setComponent(axis, at),
  );
}

/** The pixels that a metre along the axis goes from there. Seen end on, it goes up the screen. */
function strideAt(place: Vector3, axis: number, rig: Rig): Vector2 {
  const [project, metres] = [projector(rig), pixelSize(rig, place)];
  const [from, to] = [project(place), project(new Vector3().setComponent(axis, metres).add(place))];
  const stride = from && to?.sub(from);
  return (stride && stride.length() > 0.25 ? stride : new Vector2(0, -1)).divideScalar(metres);
}

function Grip({ section, place, pixel }: { section: Section; place: Vector3; pixel: Vector2 }): ReactElement {
  const stride = strideAt(place, section.axis, stage.rig);
  const held = useRef<{ from: Vector2; stride: Vector2; section: Section }>(undefined);
  const move = ({ clientX, clientY }: PointerEvent): void => {
    if (held.current) {
      const { from, stride: each, section: start } = held.current;
      const at = start.at + new Vector2(clientX, clientY).sub(from).dot(each) / each.lengthSq();
      useSection.setState({ section: { ...start, at: Math.round(at / STEP_METRES) / (1 / STEP_METRES) } });
    }
  };
  return (
    <button
      type="button"
      className="floating icon-button"
      aria-label="Drag the section"
      title="Drag the section"
      style={{ left: pixel.x, top: pixel.y, rotate: `${stride.angle() + Math.PI / 2}rad` }}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        held.current = { from: new Vector2(event.clientX, event.clientY), stride, section };
      }}
      onPointerMove={move}
      onLostPointerCapture={() => {
        held.current = undefined;
      }}
      onKeyDown={({ key }) => {
        if (key === "Escape" && held.current) {
          useSection.setState({ section: held.current.section });
          held.current = undefined;
        }
      }}
    >
      <MoveVertical />
    </button>
  );
}

export function SectionGrip(): ReactElement | null {
  const section = useSection((state) => state.section);
  const { rig } = stage;
  // The readout is set whenever the camera moves.
  useSyncExternalStore(useReadout.subscribe, () => section && JSON.stringify([rig.pose(), rig.size]));
  if (!section || section.storey) {
    return null;
  }
  const project = projector(rig);
  const seen = cornersOf(section, rig).flatMap((place) => {
    const pixel = project(place);
    return pixel ? [{ place, pixel }] : [];
  });
  const outline = seen.length === 4 ? seen.map(({ pixel }) => pixel.toArray()).join(" ") : "";
  const [leftmost] = seen.sort((a, b) => a.pixel.x - b.pixel.x);
  leftmost?.pixel.clamp(new Vector2(MARGIN_PIXELS, MARGIN_PIXELS), rig.size.clone().subScalar(MARGIN_PIXELS));
  return (
    <div className="section-grip">
      <svg aria-hidden="true">
        <polygon points={outline} />
      </svg>
      {leftmost && <Grip section={section} {...leftmost} />}
    </div>
  );
}
