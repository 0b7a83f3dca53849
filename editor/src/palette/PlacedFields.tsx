import { Fragment, type ReactElement } from "react";
import type { Graph, Outline } from "../api/outline";
import type { DrawnCurve, Placed } from "../api/tools/curves";
import { specsOfNode } from "../fields/declared";
import { Field } from "../fields/Field";
import { entrySlot, networkSlot, nodeSlot } from "../fields/slots";
import { FieldScope, type Spec } from "../fields/spec";
import { inWords, writtenIn } from "../fields/values";
import { useServer } from "../state/server";
import { middleOf, toCentimetres } from "../viewport/tools/curves/places";

const RADIUS: Spec = { name: "radius", kind: "number", min: 0.5, unit: "m", doc: "" };
const EDGE: Spec = { name: "edge", kind: "number", default: 0, min: 0, unit: "m", doc: "" };

function Radius({ curve }: { curve: DrawnCurve }): ReactElement {
  const value = toCentimetres(middleOf(curve).radius);
  return (
    <Field
      spec={RADIUS}
      always
      slot={{
        written: { value, toml: String(value) },
        command: (given) => ({
          do: "move_curve",
          curve: curve.name,
          by: [0, 0],
          radius: Number(given.value ?? given.toml),
        }),
      }}
    />
  );
}

/** What its network's node sets is its default. */
function PlacementFields({ graph, layer }: { graph: Graph; layer: Outline["layers"][number] }): ReactElement {
  const network = graph.nodes.find(({ id }) => id === layer.network);
  return (
    <FieldScope value={{ graph, file: layer.file, friendly: true }}>
      <Field spec={EDGE} label="Soft edge" slot={entrySlot("set_layer", layer, "edge")} />
      {network &&
        specsOfNode(useServer.getState(), network).map((spec) => (
          <Field
            key={spec.name}
            spec={{ ...spec, required: false, default: writtenIn(network.settings, spec.name)?.value ?? spec.default }}
            slot={networkSlot(layer, spec.name)}
          />
        ))}
    </FieldScope>
  );
}

export function PlacedFields(props: { outline: Outline; placed: Placed; curve?: DrawnCurve }): ReactElement | null {
  const { outline, placed, curve } = props;
  const [graph] = outline.graphs;
  if (!graph) {
    return null;
  }
  const layer = outline.layers.find(({ name }) => placed.isLayer && name === placed.name);
  const nodes = placed.nodes.flatMap((name) => graph.nodes.find(({ id }) => id === name) ?? []);
  return (
    <FieldScope value={{ friendly: true }}>
      {curve?.closed && <Radius curve={curve} />}
      {layer && <PlacementFields graph={graph} layer={layer} />}
      {nodes.map((node) => (
        <Fragment key={node.id}>
          {nodes.length > 1 && <h4>{inWords(node.name)}</h4>}
          <FieldScope value={{ graph, file: node.file, friendly: true }}>
            {specsOfNode(useServer.getState(), node).map((spec) => (
              <Field key={spec.name} spec={spec} slot={nodeSlot(graph, node, spec.name)} />
            ))}
          </FieldScope>
        </Fragment>
      ))}
    </FieldScope>
  );
}
