import "./layers.css";
import { Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { Graph, Outline } from "../api/outline";
import { inWords } from "../fields/values";
import { AddLayerDialog } from "./AddLayerDialog";
import { groupsOf } from "./facts";
import { LayerRow, takeUpBrush } from "./LayerRow";

/** `graph` is the world's own. */
export function LayerList({ graph, outline }: { graph: Graph; outline: Outline }): ReactElement {
  const [adding, setAdding] = useState(false);
  return (
    <section className="layers" aria-label="Layers">
      <header>
        <h3>Layers</h3>
        <button type="button" className="adder" onClick={() => setAdding(true)}>
          <Plus /> Add a layer
        </button>
      </header>
      {groupsOf(outline.layers).map((group) => (
        <section key={group.name} className="layer-group" aria-label={inWords(group.name) || "No group"}>
          <p>
            <strong>{inWords(group.name) || "No group"}</strong>
            {group.name ? "the higher takes the ground" : "these mix with all"}
          </p>
          <ul>
            {group.layers.map((layer) => (
              <LayerRow key={layer.name} outline={outline} graph={graph} group={group} layer={layer} />
            ))}
          </ul>
        </section>
      ))}
      {outline.layers.length === 0 && (
        <p className="aside">
          This world has no layers. Add one, and paint a forest, a meadow or a path on the ground.
        </p>
      )}
      {adding && <AddLayerDialog outline={outline} onAdded={takeUpBrush} onClose={() => setAdding(false)} />}
    </section>
  );
}
