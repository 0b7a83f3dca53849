import "./section.css";
import { ArrowLeftRight, ChevronDown, ChevronUp, Layers2, Mountain, ScissorsLineDashed } from "lucide-react";
import type { ReactElement } from "react";
import { PlainNumber } from "../../fields/PlainNumber";
import { IconButton } from "../../ui/IconButton";
import { Segments } from "../../ui/Segments";
import type { Shortcut } from "../../ui/shortcuts";
import { stage } from "../Stage";
import { type Section, useSection } from "./section";
import { stepStorey } from "./storeys";

const AXES = ["X", "Y", "Z"];
const EYE_HEIGHT = 1.5;

/** Through what is looked at, with the eye's side cut away. */
function cutAcross(axis: number): void {
  const { rig, cells } = stage;
  const floor = cells.heightAt(rig.target.x, rig.target.y) ?? 0;
  const at = axis === 2 ? Math.max(floor + EYE_HEIGHT, rig.target.z - EYE_HEIGHT) : rig.target.getComponent(axis);
  const side = axis === 2 || rig.forward().getComponent(axis) < 0 ? 1 : -1;
  useSection.setState({ section: { axis, at: Math.round(10 * at) / 10, side } });
}

function toggle(): void {
  useSection.getState().section ? useSection.setState({ section: undefined }) : cutAcross(2);
}

function step(by: 1 | -1): void {
  stepStorey(stage.cells, stage.rig.target, by);
}

export const SECTION_SHORTCUTS: Shortcut[] = [
  { keys: ["X"], label: "Cut a section, or show all again", run: toggle },
  { keys: ["PageUp"], label: "The storey above", run: () => step(1) },
  { keys: ["PageDown"], label: "The storey below", run: () => step(-1) },
];

function PlaneFields({ section }: { section: Section }): ReactElement {
  const { axis, at, side } = section;
  return (
    <>
      <Segments
        label="Section axis"
        options={AXES.map((name) => ({ value: name, label: name }))}
        value={AXES[axis] ?? ""}
        onChange={(name) => cutAcross(AXES.indexOf(name))}
      />
      <PlainNumber
        label="Section position"
        unit="m"
        value={at}
        onChange={(moved) => useSection.setState({ section: { axis, side, at: moved } })}
      />
      <IconButton
        icon={ArrowLeftRight}
        label="Cut away the other side"
        onClick={() => useSection.setState({ section: { axis, at, side: side > 0 ? -1 : 1 } })}
      />
    </>
  );
}

function StoreyFields({ level, number, count }: NonNullable<Section["storey"]>): ReactElement {
  return (
    <>
      <IconButton icon={ChevronDown} label="The storey below" shortcut="PageDown" onClick={() => step(-1)} />
      <output aria-label="Storey" title={`The lowest of these ${count} is storey 0`}>
        Storey {number} at {level} m
      </output>
      <IconButton icon={ChevronUp} label="The storey above" shortcut="PageUp" onClick={() => step(1)} />
    </>
  );
}

/** A part of the camera's bar. */
export function SectionControls(): ReactElement {
  const { section, cutsGround } = useSection();
  const storey = section?.storey;
  return (
    <div className="section-controls">
      {section && (
        <>
          {storey ? <StoreyFields {...storey} /> : <PlaneFields section={section} />}
          <IconButton
            icon={Mountain}
            label="Cut the ground too"
            pressed={cutsGround}
            onClick={() => useSection.setState({ cutsGround: !cutsGround })}
          />
          <hr />
        </>
      )}
      <IconButton
        icon={ScissorsLineDashed}
        label="Section"
        shortcut="X"
        pressed={section !== undefined && !storey}
        onClick={() => (storey ? cutAcross(2) : toggle())}
      />
      <IconButton
        icon={Layers2}
        label="One storey at a time"
        shortcut="PageUp"
        pressed={storey !== undefined}
        onClick={() => (storey ? toggle() : step(1))}
      />
      <hr />
    </div>
  );
}
