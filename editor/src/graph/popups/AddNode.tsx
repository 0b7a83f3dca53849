import type { ReactElement } from "react";
import type { NodeType, Vec2, WirePin } from "../../api/declarations";
import { useServer } from "../../state/server";
import { useWorkspace } from "../../state/workspace";
import { Prose } from "../../ui/Prose";
import { addNode } from "../actions/nodes";
import { toCanvas } from "../canvas/camera";
import { familyTint, inWords, tintOf } from "../model/kinds";
import type { Loose } from "../model/local";
import { takes } from "../model/search";
import { Floater } from "./Floater";
import { Picker } from "./Picker";

function PinList({ title, pins }: { title: string; pins: WirePin[] }): ReactElement | null {
  if (pins.length === 0) {
    return null;
  }
  return (
    <>
      <h3>{title}</h3>
      {pins.map(({ name, carries, doc }) => (
        <div key={name} className="graph-listed-pin" title={doc}>
          <i className={`graph-pin wired tint-${tintOf(carries)}`} />
          {name}
          <small>{inWords(carries).replace(/^a /, "")}</small>
        </div>
      ))}
    </>
  );
}

function Details({ type }: { type: NodeType }): ReactElement {
  return (
    <>
      <h2>{type.name}</h2>
      <p>
        <Prose text={type.summary} />
      </p>
      <PinList title="Inputs" pins={type.inputs} />
      <PinList title="Outputs" pins={type.outputs} />
    </>
  );
}

export function AddNode({ at, loose }: { at: Vec2; loose?: Loose }): ReactElement {
  const standard = useServer((server) => server.types);
  const own = useServer((server) => server.state?.outline?.types) ?? [];
  const trail = useWorkspace((workspace) => workspace.trail);
  // A subgraph cannot hold itself.
  const usable = own.filter(({ name }) => !trail.some(({ graph }) => graph === name));
  const types = [...usable, ...standard.filter(({ name }) => !usable.some((type) => type.name === name))].filter(
    (type) => !loose || takes(type, loose),
  );
  const choices = types.map(({ name, family, summary }) => ({
    id: name,
    name,
    group: family,
    about: summary,
    tint: familyTint(family),
  }));
  const need = loose && `${"to" in loose ? "gives" : "takes"} ${inWords(loose.carries)}`;
  return (
    <Floater label="Add node" at={at} className="graph-picker detailed">
      <Picker
        label="Search for a type of node"
        placeholder={need ? `Add a node that ${need}` : "Add a node: type its name, or what it does"}
        choices={choices}
        grouped
        onPick={(type) => void addNode(type, toCanvas(at), loose)}
        details={(id) => types.filter(({ name }) => name === id).map((type) => <Details key={id} type={type} />)}
      />
    </Floater>
  );
}
