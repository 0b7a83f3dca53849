import { Download, Keyboard, PanelBottomClose, PanelTopClose, Redo2, Table2, Undo2 } from "lucide-react";
import { type ReactElement, useEffect } from "react";
import { ownHistory, useServer } from "../state/server";
import { useWorkspace } from "../state/workspace";
import { People } from "../team/People";
import { IconButton } from "../ui/IconButton";
import { Segments } from "../ui/Segments";
import { redo, save, undo } from "./actions";
import { setMode, toggleMaximised, toggleTable, useLayout } from "./layout";

const MODES = [
  { value: "graph", label: "Graph", hint: "Wire the rules" },
  { value: "simple", label: "Simple", hint: "Only parameters and layers" },
] as const;

function PaneButtons(): ReactElement {
  const { table, maximised } = useLayout();
  return (
    <>
      <IconButton
        icon={PanelBottomClose}
        label="Maximise the viewport"
        shortcut="Shift+V"
        pressed={maximised === "viewport"}
        onClick={() => toggleMaximised("viewport")}
      />
      <IconButton
        icon={PanelTopClose}
        label="Maximise the graph"
        shortcut="Shift+G"
        pressed={maximised === "graph"}
        onClick={() => toggleMaximised("graph")}
      />
      <button
        type="button"
        className="quiet"
        aria-pressed={table}
        title="Attribute table (Shift+T)"
        onClick={toggleTable}
      >
        <Table2 /> Table
      </button>
      <span className="rule" />
    </>
  );
}

function History(): ReactElement {
  const undone = useServer((server) => ownHistory(server)?.undo);
  const redone = useServer((server) => ownHistory(server)?.redo);
  const named = (verb: string, step?: string): string => (step ? `${verb}: ${step}` : verb);
  return (
    <>
      <IconButton icon={Undo2} label={named("Undo", undone)} shortcut="Ctrl+Z" disabled={!undone} onClick={undo} />
      <IconButton
        icon={Redo2}
        label={named("Redo", redone)}
        shortcut="Ctrl+Shift+Z"
        disabled={!redone}
        onClick={redo}
      />
      <span className="last-step">{undone}</span>
    </>
  );
}

export function TopBar({ onOpen }: { onOpen: (dialog: "export" | "shortcuts") => void }): ReactElement {
  const name = useServer(({ state }) => state?.name);
  const unsaved = useServer(({ state }) => state?.unsaved.join(", "));
  const mode = useWorkspace((workspace) => workspace.mode);
  useEffect(() => {
    document.title = name === undefined ? "Croft" : `${unsaved ? "• " : ""}${name} – Croft`;
  }, [name, unsaved]);
  return (
    <header className="top-bar">
      <div>
        <img src="icon.svg" alt="Croft" />
        <h1>{name}</h1>
        <span className="unsaved-place">
          {unsaved && <span className="unsaved" role="img" aria-label="Unsaved" title={`Unsaved: ${unsaved}`} />}
        </span>
        <History />
      </div>
      <Segments label="Mode" options={MODES} value={mode} onChange={setMode} />
      <div>
        <People />
        {mode === "graph" && <PaneButtons />}
        <IconButton icon={Keyboard} label="Shortcuts" shortcut="?" onClick={() => onOpen("shortcuts")} />
        <button type="button" onClick={() => onOpen("export")} title="Build for an engine (Ctrl+E)">
          <Download /> Export
        </button>
        <button type="button" className={unsaved ? "primary save" : "save"} title="Save (Ctrl+S)" onClick={save}>
          Save
        </button>
      </div>
    </header>
  );
}
