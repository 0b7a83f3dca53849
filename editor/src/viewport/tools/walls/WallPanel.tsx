import "./plan.css";
import { DoorOpen, Grid2x2, ImageIcon, type LucideIcon, MousePointer2, Square, Waypoints } from "lucide-react";
import type { ReactElement } from "react";
import type { OpeningShape } from "../../../api/tools/walls";
import { IconButton } from "../../../ui/IconButton";
import { type ModeName, useWallChoices } from "./choices";
import { Labels } from "./Labels";
import { ReferenceFields } from "./ReferenceFields";
import { CheckRow, ChoiceRow } from "./rows";
import { SelectionFields } from "./SelectionFields";

const MODES: Record<ModeName, { label: string; icon: LucideIcon; help: string }> = {
  room: { label: "Room", icon: Square, help: "Drag a rectangle. Or click a corner, type 6x4 and press Enter." },
  walls: {
    label: "Chain of walls",
    icon: Waypoints,
    help: "Click each corner, or type a length. Enter ends the chain.",
  },
  door: { label: "Door", icon: DoorOpen, help: "Click a wall." },
  window: { label: "Window", icon: Grid2x2, help: "Click a wall." },
  select: { label: "Select and move", icon: MousePointer2, help: "Drag a corner, a wall or an opening." },
  image: { label: "Reference image", icon: ImageIcon, help: "Drop a picture on the plan. Drag it into place." },
};

function DrawingFields(): ReactElement {
  const { thickness, height, roof, grid } = useWallChoices();
  const set = useWallChoices.setState;
  return (
    <>
      <ChoiceRow label="Thickness" value={thickness} min={0.05} max={3} onChange={(to) => set({ thickness: to })} />
      <ChoiceRow label="Height" value={height} min={0.5} max={30} onChange={(to) => set({ height: to })} />
      <ChoiceRow label="Grid" value={grid} min={0} max={10} onChange={(to) => set({ grid: to })} />
      <CheckRow label="Roof" checked={roof} onChange={(on) => set({ roof: on })} />
    </>
  );
}

function ShapeFields({ kind }: { kind: "door" | "window" }): ReactElement {
  const shape = useWallChoices((choices) => choices[kind]);
  const set = (change: Partial<OpeningShape>): void => useWallChoices.setState({ [kind]: { ...shape, ...change } });
  return (
    <>
      <ChoiceRow label="Width" value={shape.width} min={0.1} max={20} onChange={(width) => set({ width })} />
      <ChoiceRow label="Height" value={shape.height} min={0.1} max={20} onChange={(height) => set({ height })} />
      <ChoiceRow label="Sill" value={shape.sill} min={0} max={20} onChange={(sill) => set({ sill })} />
      <CheckRow label="Arch" checked={shape.arch} onChange={(arch) => set({ arch })} />
    </>
  );
}

export function WallPanel(): ReactElement {
  const mode = useWallChoices((choices) => choices.mode);
  return (
    <section className="floating plan-panel" aria-label="Walls">
      <div className="plan-modes" role="toolbar" aria-label="What to draw">
        {Object.entries(MODES).map(([name, { label, icon }]) => (
          <IconButton
            key={name}
            icon={icon}
            label={label}
            pressed={name === mode}
            onClick={() => useWallChoices.setState({ mode: name as ModeName })}
          />
        ))}
      </div>
      <div className="plan-body">
        <p>
          <strong>{MODES[mode].label}.</strong> {MODES[mode].help}
        </p>
        {(mode === "room" || mode === "walls") && <DrawingFields />}
        {(mode === "door" || mode === "window") && <ShapeFields key={mode} kind={mode} />}
        {mode === "select" && <SelectionFields />}
        {mode === "image" && <ReferenceFields />}
      </div>
      <Labels />
    </section>
  );
}
