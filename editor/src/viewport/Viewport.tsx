import "./viewport.css";
import { type ReactElement, useLayoutEffect, useRef } from "react";
import { Leases } from "../team/Leases";
import { Whereabouts } from "../team/Whereabouts";
import { type Shortcut, useShortcuts } from "../ui/shortcuts";
import { Legend } from "./inspection/Legend";
import { CAMERAS, CameraBar } from "./overlay/CameraBar";
import { Badge, Figures, Hint, Vacancy } from "./overlay/captions";
import { ToolRail } from "./overlay/ToolRail";
import { stage } from "./Stage";
import { SECTION_SHORTCUTS } from "./section/SectionControls";
import { SectionGrip } from "./section/SectionGrip";
import { useViewSettings } from "./settings";
import { TOOLS, useTool } from "./tools/tools";

const SHORTCUTS: Shortcut[] = [
  { keys: ["F"], label: "Frame the selection", run: () => stage.frameSelection() },
  ...CAMERAS.map(({ mode, label, shortcut }) => ({ keys: [shortcut], label, run: () => stage.director.setMode(mode) })),
  {
    keys: ["H"],
    label: "Hide or show the selected node's output",
    run: () => useViewSettings.setState(({ output }) => ({ output: !output })),
  },
  ...SECTION_SHORTCUTS,
  ...TOOLS.map((tool) => ({ keys: [tool.shortcut], label: tool.name, run: () => useTool.setState({ tool }) })),
  { keys: ["Escape"], label: "Cancel", run: () => stage.hand.cancel() },
];

export function Viewport(): ReactElement {
  const host = useRef<HTMLElement>(null);
  const Panel = useTool(({ tool }) => tool.Panel);
  useLayoutEffect(() => (host.current ? stage.attach(host.current) : undefined), []);
  useShortcuts("Viewport", SHORTCUTS, host);
  return (
    <section ref={host} className="viewport" aria-label="Viewport" data-keys tabIndex={-1}>
      <SectionGrip />
      <Whereabouts rig={stage.rig} />
      <Vacancy />
      <Badge />
      <div className="viewport-left">
        <ToolRail />
        <Legend />
      </div>
      <div className="viewport-right">
        <CameraBar />
        {Panel && <Panel />}
      </div>
      <div className="viewport-foot">
        <Leases />
        <Hint />
        <Figures />
      </div>
    </section>
  );
}
