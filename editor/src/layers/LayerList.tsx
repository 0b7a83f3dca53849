import { ScanEye } from "lucide-react";
import type { ReactElement } from "react";
import type { Graph } from "../api/outline";
import { inWords, writtenIn } from "../fields/values";
import { Fold, Section } from "../side/Section";
import { select, useWorkspace } from "../state/workspace";
import { IconButton } from "../ui/IconButton";
import { type Layer, LayerFields } from "./LayerFields";

function LayerRow({ graph, layer }: { graph: Graph; layer: Layer }): ReactElement {
  const id = graph.nodes.find(({ role, name }) => role === "layer" && name === layer.name)?.id;
  const shown = useWorkspace(({ selection }) => id !== undefined && selection[0] === id);
  const [doc, group] = ["doc", "group"].map((key) => writtenIn(layer.settings, key)?.value);
  const title = inWords(layer.name);
  return (
    <Fold
      title={title}
      note={group === undefined ? undefined : String(group)}
      tools={
        id !== undefined && (
          <IconButton
            icon={ScanEye}
            label={`Show where ${title} lies`}
            pressed={shown}
            onClick={() => select(shown ? [] : [id])}
          />
        )
      }
    >
      {doc !== undefined && <p className="aside">{String(doc)}</p>}
      <LayerFields graph={graph} layer={layer} friendly />
    </Fold>
  );
}

export function LayerList({ graph, layers }: { graph: Graph; layers: Layer[] }): ReactElement {
  return (
    <Section title="Layers">
      {layers.map((layer) => (
        <LayerRow key={layer.name} graph={graph} layer={layer} />
      ))}
      {layers.length === 0 && <p className="aside">This world has no layers.</p>}
    </Section>
  );
}
