import type { ReactElement } from "react";
import type { NodeType } from "../api/declarations";
import type { GraphNode } from "../api/outline";
import { useHelp } from "../fields/help";
import { Section } from "../side/Section";
import { useWorkspace } from "../state/workspace";
import { KindMark } from "./NodeFields";

/** Chooses the output that the viewport and the table show. */
export function Outputs({ node, type }: { node: GraphNode; type?: NodeType }): ReactElement {
  const shown = useWorkspace(({ output }) => output) ?? node.outputs[0]?.name;
  const explain = (name: string): void =>
    useHelp.setState({ spec: { name, kind: "wires", doc: type?.outputs.find((pin) => pin.name === name)?.doc ?? "" } });
  return (
    <Section title="Output to show">
      <div className="adders">
        {node.outputs.map(({ name, carries }) => (
          <button
            key={name}
            type="button"
            className="quiet"
            aria-pressed={name === shown}
            onPointerEnter={() => explain(name)}
            onClick={() => useWorkspace.setState({ output: name, item: undefined })}
          >
            <KindMark carries={carries} /> {name}
          </button>
        ))}
      </div>
    </Section>
  );
}
