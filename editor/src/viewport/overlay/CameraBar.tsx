import { Focus, type LucideIcon, Map as MapIcon, Orbit, Plane } from "lucide-react";
import type { ReactElement } from "react";
import { IconButton } from "../../ui/IconButton";
import type { CameraMode } from "../camera/Rig";
import { useReadout } from "../readout";
import { stage } from "../Stage";
import { SectionControls } from "../section/SectionControls";
import { ViewMenu } from "./ViewMenu";

export const CAMERAS: { mode: CameraMode; label: string; shortcut: string; icon: LucideIcon }[] = [
  { mode: "orbit", label: "Orbit", shortcut: "O", icon: Orbit },
  { mode: "fly", label: "Fly", shortcut: "V", icon: Plane },
  { mode: "top", label: "Top view", shortcut: "T", icon: MapIcon },
];

function Compass(): ReactElement {
  const heading = useReadout((readout) => readout.heading);
  return (
    <button
      type="button"
      className="quiet icon-button"
      aria-label="Face north"
      title="The red end points north. Click to face it."
      onClick={() => stage.director.faceNorth()}
    >
      <svg width="22" height="22" viewBox="-11 -11 22 22" aria-hidden="true" style={{ rotate: `${-heading}deg` }}>
        <circle r="10" fill="none" stroke="var(--strong-line)" />
        <path d="M0 -8.5 3.2 0H-3.2Z" fill="var(--error)" />
        <path d="M0 8.5 3.2 0H-3.2Z" fill="var(--soft)" />
      </svg>
    </button>
  );
}

export function CameraBar(): ReactElement {
  const chosen = useReadout((readout) => readout.mode);
  return (
    <div className="floating viewport-bar" role="toolbar" aria-label="Camera">
      <SectionControls />
      {CAMERAS.map(({ mode, ...button }) => (
        <IconButton key={mode} {...button} pressed={mode === chosen} onClick={() => stage.director.setMode(mode)} />
      ))}
      <hr />
      <IconButton icon={Focus} label="Frame the selection" shortcut="F" onClick={() => stage.frameSelection()} />
      <Compass />
      <hr />
      <ViewMenu />
    </div>
  );
}
