import { type ReactElement, useContext, useState } from "react";
import type { Entry, Graph } from "../api/outline";
import { specOfParameter } from "../fields/declared";
import { Field } from "../fields/Field";
import { NameToAdd } from "../fields/NameToAdd";
import { parameterSlot } from "../fields/slots";
import { FieldScope, type Spec } from "../fields/spec";
import { send } from "../state/editing";
import { useServer } from "../state/server";
import { Section } from "./Section";

const DETAILS: Spec[] = [
  { name: "min", kind: "number", otherwise: "no limit", doc: "The least that it may be." },
  { name: "max", kind: "number", otherwise: "no limit", doc: "The most that it may be." },
  { name: "doc", kind: "text", doc: "What it does, for those who tune it." },
];

function Parameter({ graph, parameter, isNew }: { graph: Graph; parameter: Entry; isNew: boolean }): ReactElement {
  const { friendly } = useContext(FieldScope);
  const [open, setOpen] = useState(isNew);
  const spec = specOfParameter(useServer.getState(), graph, parameter);
  const actions = [
    { label: open ? "Hide limits and help" : "Edit limits and help", run: () => setOpen(!open) },
    {
      label: "Delete",
      note: "its uses keep the value",
      run: () => void send({ do: "delete_parameter", graph: graph.name, name: parameter.name }),
    },
  ];
  return (
    <>
      <Field spec={spec} slot={parameterSlot(graph, parameter, "default")} actions={friendly ? [] : actions} always>
        {!friendly && !open && spec.doc && <p className="doc">{spec.doc}</p>}
      </Field>
      {open && (
        <fieldset className="details" aria-label={`Limits and help of ${parameter.name}`}>
          {DETAILS.map((detail) => (
            <Field key={detail.name} spec={detail} slot={parameterSlot(graph, parameter, detail.name)} />
          ))}
        </fieldset>
      )}
    </>
  );
}

export function Parameters({ graph, friendly }: { graph: Graph; friendly?: boolean }): ReactElement {
  const [added, setAdded] = useState<string>();
  const add = (name: string): void => {
    setAdded(name);
    void send({ do: "set_parameter", graph: graph.name, name, key: "default", value: 1 });
  };
  return (
    <FieldScope value={{ file: graph.file, readOnly: graph.preset, friendly }}>
      <Section title={graph.name ? `Parameters of ${graph.name}` : friendly ? "Parameters" : "Parameters of the world"}>
        {graph.parameters.map((parameter) => (
          <Parameter key={parameter.name} graph={graph} parameter={parameter} isNew={parameter.name === added} />
        ))}
        {graph.parameters.length === 0 && (
          <p className="aside">There are none yet. To make one, choose Expose in the menu beside a node's setting.</p>
        )}
        {!friendly && !graph.preset && (
          <div className="adders">
            <NameToAdd label="Add a parameter" taken={graph.parameters.map(({ name }) => name)} onAdd={add} />
          </div>
        )}
      </Section>
    </FieldScope>
  );
}
