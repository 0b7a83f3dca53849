import "./instances.css";
import { Boxes, LocateFixed, Magnet, Move, Plus, RotateCw, Scaling } from "lucide-react";
import { type ReactElement, useRef } from "react";
import { useBlockSelection } from "../../../state/blockSelection";
import { IconButton } from "../../../ui/IconButton";
import { useShortcuts } from "../../../ui/shortcuts";
import { AssetMenu } from "./AssetMenu";
import { deleteSelection } from "./actions";
import { startPlacing } from "./placing";
import { SaveAssembly } from "./SaveAssembly";
import { Selected } from "./Selected";
import { useInstances } from "./store";
import { NOTHING, useAnswer } from "./useAnswer";

const MODES = [
  { mode: "move", label: "Move", key: "1", icon: Move },
  { mode: "turn", label: "Turn", key: "2", icon: RotateCw },
  { mode: "scale", label: "Scale", key: "3", icon: Scaling },
] as const;

const SHORTCUTS = [
  ...MODES.map(({ mode, label, key }) => ({ keys: [key], label, run: () => useInstances.setState({ mode }) })),
  { keys: ["Delete", "Backspace"], label: "Delete the selection", run: () => void deleteSelection() },
];

function Bar(): ReactElement {
  const { mode: held, snaps, together } = useInstances();
  const assemblies = useAnswer("assemblies", NOTHING).answer?.assemblies ?? [];
  const others = assemblies.map(({ name }) => ({
    label: name,
    note: "assembly",
    mark: <Boxes />,
    run: () => startPlacing({ kind: "assembly", name }),
  }));
  return (
    <header className="instance-row">
      {MODES.map(({ mode, label, key, icon }) => (
        <IconButton
          key={mode}
          icon={icon}
          label={label}
          shortcut={key}
          pressed={mode === held}
          onClick={() => useInstances.setState({ mode })}
        />
      ))}
      <hr />
      <IconButton
        icon={Magnet}
        label="Snap to 1 m, 15° and tenths"
        shortcut="hold Ctrl"
        pressed={snaps}
        onClick={() => useInstances.setState({ snaps: !snaps })}
      />
      <IconButton
        icon={LocateFixed}
        label="Turn and scale each about its own pivot"
        pressed={!together}
        onClick={() => useInstances.setState({ together: !together })}
      />
      <span className="gap" />
      <AssetMenu label="Place" others={others} onChoose={(name) => startPlacing({ kind: "asset", name })}>
        <Plus /> Place
      </AssetMenu>
    </header>
  );
}

function Body(): ReactElement {
  const { selected, placing } = useInstances();
  const hasBlocks = useBlockSelection(({ blocks }) => blocks.length > 0);
  if (placing) {
    return (
      <div className="instance-body">
        <div className="instance-row">
          <p className="gap">
            Click to place <strong>{placing.name}</strong>.
          </p>
          <button type="button" title="Escape" onClick={() => useInstances.setState({ placing: undefined })}>
            Done
          </button>
        </div>
      </div>
    );
  }
  return (
    <div className="instance-body">
      {selected.length > 0 ? (
        <Selected selected={selected} />
      ) : (
        <p className="instance-story">No instance is selected.</p>
      )}
      {(selected.length > 0 || hasBlocks) && (
        <button type="button" onClick={() => useInstances.setState({ saving: { picksPivot: false } })}>
          <Boxes /> {selected.length > 0 ? "Save as an assembly…" : "Save the blocks as an assembly…"}
        </button>
      )}
    </div>
  );
}

export function InstancePanel(): ReactElement {
  const viewport = useRef<HTMLElement>(null);
  const isSaving = useInstances(({ saving }) => saving !== undefined);
  useShortcuts("Instances", SHORTCUTS, viewport);
  const findViewport = (panel: HTMLElement | null): void => {
    viewport.current = panel?.closest("[data-keys]") ?? null;
  };
  return (
    <section ref={findViewport} className="floating instance-panel" aria-label="Instance tool">
      {isSaving ? <SaveAssembly /> : <Bar />}
      {!isSaving && <Body />}
    </section>
  );
}
