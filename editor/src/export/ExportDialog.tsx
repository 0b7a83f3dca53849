import "./export.css";
import { CircleCheck } from "lucide-react";
import { type FormEvent, type ReactElement, useState } from "react";
import { create } from "zustand";
import { ask, problemsOf } from "../api/client";
import type { Region } from "../api/declarations";
import type { ExportMessage, Problem } from "../api/messages";
import { useServer } from "../state/server";
import { Dialog } from "../ui/Dialog";
import { counted, duration } from "../ui/numbers";
import { ProblemList } from "../ui/ProblemList";
import { Segments } from "../ui/Segments";

const FORMATS = [
  ["glb", "One world.glb with terrain, meshes and instances, for any engine"],
  ["godot", "A folder for a Godot 4 project, with a cell loader"],
  ["unity", "A folder for a Unity project, with a cell loader"],
  ["unreal", "Landscape maps, instances and blocks for Unreal"],
  ["usd", "A USD stage, with a layer for each cell"],
  ["gltf", "A GLB for each cell"],
  ["cells", "Files for each cell, to stream a large world"],
  ["csv", "A row for each instance, with its attributes"],
  ["obj", "The meshes alone, as OBJ with exact coordinates"],
  ["fbx", "The meshes alone, as FBX with their materials"],
] as const;

const EXTENTS = [
  { value: "whole", label: "Whole world" },
  { value: "region", label: "Region" },
] as const;

const SIDES = ["West", "South", "East", "North"];

interface Choices {
  folder: string;
  formats: string[];
  /** As typed. Without it, the whole world. */
  region?: string[];
}

const useChoices = create<Choices>(() => ({ folder: "out", formats: ["glb"] }));

function Formats(): ReactElement {
  const formats = useChoices((choices) => choices.formats);
  const toggle = (name: string): void =>
    useChoices.setState({
      formats: formats.includes(name) ? formats.filter((other) => other !== name) : [...formats, name],
    });
  return (
    <fieldset className="formats">
      <legend>Formats</legend>
      {FORMATS.map(([name, help]) => (
        <label key={name}>
          <input type="checkbox" aria-label={name} checked={formats.includes(name)} onChange={() => toggle(name)} />
          <b>{name}</b>
          <span className="hint">{help}</span>
        </label>
      ))}
    </fieldset>
  );
}

function Extent(): ReactElement {
  const region = useChoices((choices) => choices.region);
  const bounds = useServer(({ state }) => state?.outline?.bounds);
  const choose = (extent: string): void =>
    useChoices.setState({ region: extent === "whole" ? undefined : (bounds ?? [0, 0, 256, 256]).map(String) });
  return (
    <fieldset>
      <legend>What to build</legend>
      <Segments label="Extent" options={EXTENTS} value={region ? "region" : "whole"} onChange={choose} />
      {region && (
        <div className="sides">
          {SIDES.map((side, index) => (
            <label key={side}>
              <span className="hint">{side}</span>
              <input
                type="number"
                step="any"
                required
                value={region[index]}
                onChange={({ target }) => useChoices.setState({ region: region.with(index, target.value) })}
              />
            </label>
          ))}
        </div>
      )}
    </fieldset>
  );
}

function Outcome({ message }: { message: ExportMessage }): ReactElement {
  switch (message.state) {
    case "running":
      return (
        <div className="running">
          <progress value={message.progress} aria-label="Progress of the export" />
          {Math.floor(message.progress * 100)}%
        </div>
      );
    case "failed":
      return <ProblemList problems={message.problems ?? []} tone="error" />;
    case "cancelled":
      return <p className="hint">Cancelled. What was there before is untouched.</p>;
    case "done":
      return (
        <div className="done">
          <CircleCheck />
          <p>
            Exported {counted(message.instances ?? 0, "instance")} in {duration(message.seconds ?? 0)} to{" "}
            <code>{message.folder}</code>
            <code className="hint">{message.digest}</code>
          </p>
        </div>
      );
  }
}

export function ExportDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { folder, formats, region } = useChoices();
  const message = useServer((server) => server.export);
  const [refused, setRefused] = useState<Problem[]>();
  const running = message?.state === "running";
  const fail = (error: unknown): void => setRefused(problemsOf(error));
  const start = (event: FormEvent): void => {
    event.preventDefault();
    setRefused(undefined);
    useServer.setState({ export: undefined });
    ask("export", { folder, formats, region: region?.map(Number) as Region | undefined }).catch(fail);
  };
  return (
    <Dialog title="Export" className="export" onClose={onClose}>
      <p className="hint">Builds the world as it is now, saved or not.</p>
      <form onSubmit={start}>
        <fieldset disabled={running} className="choices">
          <fieldset>
            <legend>Folder, within the world's</legend>
            <input
              aria-label="Folder"
              required
              spellCheck={false}
              value={folder}
              onChange={({ target }) => useChoices.setState({ folder: target.value })}
            />
          </fieldset>
          <Formats />
          <Extent />
        </fieldset>
        <footer>
          <div role="status">
            {refused ? <ProblemList problems={refused} tone="error" /> : message && <Outcome message={message} />}
          </div>
          {running && (
            <button type="button" onClick={() => void ask("cancel_export", {}).catch(fail)}>
              Cancel
            </button>
          )}
          <button type="submit" className="primary" disabled={running || formats.length === 0}>
            Export
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
