import { ChevronRight, Frame, Lock, type LucideIcon, Plus, Scan, Search, Workflow } from "lucide-react";
import { Fragment, type KeyboardEvent, type ReactElement } from "react";
import { useServer } from "../state/server";
import { useWorkspace } from "../state/workspace";
import { IconButton } from "../ui/IconButton";
import { type Action, ADD, ARRANGE, COMMENT, FIND, FRAME, perform } from "./actions/catalog";
import { copyPreset } from "./actions/nodes";
import { leaveTo } from "./actions/selecting";
import { screenBox } from "./canvas/camera";
import { useScene } from "./model/scene";

export function performInView(action: Action): void {
  const { x, y, width, height } = screenBox();
  perform(action, [x + width / 3, y + height / 4]);
}

/** On a button, these are the button's keys and not the graph's. */
function keepOwnKeys(event: KeyboardEvent): void {
  if (["Tab", " ", "Enter"].includes(event.key)) {
    event.stopPropagation();
  }
}

function Breadcrumb(): ReactElement {
  const world = useServer((server) => server.state?.name ?? "");
  const trail = useWorkspace((workspace) => workspace.trail);
  const names = [world, ...trail.map(({ node, path }) => path.slice(0, -1) || node)];
  return (
    <nav aria-label="Open graph">
      {names.map((name, depth) => (
        <Fragment key={names.slice(0, depth + 1).join("/")}>
          {depth > 0 && <ChevronRight />}
          <button
            type="button"
            className="quiet"
            aria-current={depth === trail.length ? "location" : undefined}
            onClick={() => leaveTo(depth)}
          >
            {name}
          </button>
        </Fragment>
      ))}
    </nav>
  );
}

export function Toolbar(): ReactElement {
  const name = useScene((scene) => scene.graph?.name ?? "");
  const file = useScene((scene) => scene.graph?.file);
  const preset = useScene((scene) => scene.graph?.preset);
  const tool = (action: Action, icon: LucideIcon): ReactElement => (
    <IconButton
      icon={icon}
      label={action.label}
      shortcut={action.keys[0]}
      disabled={action.edits && preset}
      onClick={() => performInView(action)}
    />
  );
  return (
    <div
      className="graph-toolbar"
      role="toolbar"
      aria-label="Graph tools"
      onKeyDown={keepOwnKeys}
      onMouseDown={(event) => event.preventDefault()}
    >
      <Breadcrumb />
      {preset ? (
        <>
          <span className="graph-remark">
            <Lock /> The preset {name} is read-only
          </span>
          <button type="button" onClick={() => void copyPreset(name)}>
            Copy into the world
          </button>
        </>
      ) : (
        name !== "" && <span className="graph-remark">{file}</span>
      )}
      <span className="graph-hint">
        <span>Right-drag to pan, scroll to zoom</span>
      </span>
      <button type="button" title="Add node (Tab)" disabled={preset} onClick={() => performInView(ADD)}>
        <Plus /> Add node
      </button>
      <button
        type="button"
        className="quiet"
        title="Lay out all nodes from left to right (Shift+L)"
        disabled={preset}
        onClick={() => performInView(ARRANGE)}
      >
        <Workflow /> Arrange
      </button>
      {tool(COMMENT, Frame)}
      {tool(FIND, Search)}
      {tool(FRAME, Scan)}
    </div>
  );
}
