import type { ReactElement } from "react";
import type { Vec2 } from "../../api/declarations";
import { boxesNamed, selectOnly } from "../actions/selecting";
import { frame } from "../canvas/camera";
import { useScene } from "../model/scene";
import { Floater } from "./Floater";
import { Picker } from "./Picker";

function show(id: string): void {
  selectOnly({ nodes: [id] });
  frame(boxesNamed([id]));
}

export function FindNode({ at }: { at: Vec2 }): ReactElement {
  const cards = useScene((scene) => scene.cards);
  const choices = [...cards.values()].map(({ id, name, caption, note, summary, tint }) => ({
    id,
    name,
    group: caption,
    about: `${note} ${summary}`,
    tint,
  }));
  return (
    <Floater label="Find node" at={at} className="graph-picker">
      <Picker label="Search this graph" placeholder="Find a node in this graph" choices={choices} onPick={show} />
    </Floater>
  );
}
