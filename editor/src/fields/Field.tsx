import "./fields.css";
import { Ellipsis, RotateCcw } from "lucide-react";
import { type ReactElement, type ReactNode, useContext, useState } from "react";
import type { Entry, Graph } from "../api/outline";
import { useServer } from "../state/server";
import { graphNamed, useWorkspace } from "../state/workspace";
import { IconButton } from "../ui/IconButton";
import { MenuButton, type MenuItem } from "../ui/MenuButton";
import { Prose } from "../ui/Prose";
import { type Binding, type Slot, useBinding } from "./binding";
import { specOfParameter } from "./declared";
import { useHelp } from "./help";
import { Toml } from "./plain";
import { parameterSlot } from "./slots";
import { FieldScope, type Spec } from "./spec";
import { inWords, loneParameter, writtenIn } from "./values";
import { shaped, type Widget, widgetFor } from "./widgets";

interface Props {
  spec: Spec;
  slot: Slot;
  /** In place of the setting's name. */
  label?: string;
  /** Shown before the label. */
  mark?: ReactNode;
  /** For its menu. */
  actions?: MenuItem[];
  /** It cannot be left out, so it has no reset. */
  always?: boolean;
  /** Shown below it. */
  children?: ReactNode;
}

/** The widget of the parameter that a setting is bound to. */
function Bound({ graph, parameter }: { graph: Graph; parameter: Entry }): ReactElement {
  const scope = useContext(FieldScope);
  const binding = useBinding(parameterSlot(graph, parameter, "default"));
  const spec = shaped(specOfParameter(useServer.getState(), graph, parameter), binding.value);
  const { Component } = widgetFor(spec, binding.value, false);
  const trail = useWorkspace((workspace) => workspace.trail);
  const user = useServer((server) =>
    graphNamed(server, trail.at(-2)?.graph ?? "")?.nodes.find(({ id }) => id === trail.at(-1)?.node),
  );
  return (
    <div className="bound">
      <FieldScope value={{ ...scope, graph: undefined }}>
        <Component label={`$${parameter.name}`} spec={spec} binding={binding} />
      </FieldScope>
      {user && writtenIn(user.settings, parameter.name) && (
        <p className="doc">The default; {user.name} sets its own.</p>
      )}
    </div>
  );
}

function bindingActions(graph: Graph | undefined, binding: Binding, parameter?: Entry): MenuItem[] {
  const value = parameter && writtenIn(parameter.settings, "default");
  return graph && value
    ? [{ label: "Unbind", note: "keep the value", run: () => void binding.setToml?.(value.toml) }]
    : [];
}

/** One setting: its name, its widget, and what can be done with it. */
export function Field({
  spec: declared,
  slot,
  label: given,
  mark,
  actions = [],
  always,
  children,
}: Props): ReactElement {
  const { graph, readOnly, friendly } = useContext(FieldScope);
  const binding = useBinding(slot, declared.default);
  const [asText, setAsText] = useState(false);
  const spec = shaped(declared, binding.value);
  const label = given ?? (friendly ? inWords(spec.name) : spec.name);
  const { Component, wide }: Widget = asText
    ? { Component: Toml, wide: true }
    : widgetFor(spec, binding.value, graph !== undefined);
  const parameter = graph?.parameters.find(({ name }) => name === loneParameter(binding.value));
  const items = [
    ...actions,
    ...bindingActions(graph, binding, parameter),
    {
      label: asText ? "Edit with the widget" : "Edit as text",
      note: asText ? undefined : graph ? "TOML, $ or @" : "TOML",
      run: () => setAsText(!asText),
    },
  ];
  const explain = (): void => useHelp.setState({ spec });
  const state = binding.isSet ? "set" : spec.required ? "missing" : "default";
  return (
    <fieldset
      className={wide ? "field wide" : "field"}
      aria-label={label}
      data-state={always ? "always" : state}
      disabled={readOnly}
      onPointerEnter={explain}
      onFocus={explain}
    >
      <div className="label">
        {mark}
        <span title={label}>{label}</span>
        {spec.kind === "vec3" && Array.isArray(binding.value) && <small>{spec.unit}</small>}
        {binding.isSet && !always && !spec.required && !readOnly && (
          <IconButton icon={RotateCcw} label={`Reset ${label}`} onClick={() => void binding.set(undefined)} />
        )}
      </div>
      <div className="control">
        <Component label={label} spec={spec} binding={binding} />
        {graph && parameter && <Bound key={parameter.name} graph={graph} parameter={parameter} />}
      </div>
      {!readOnly && (
        <MenuButton label={`More for ${label}`} className="quiet icon-button more" items={items}>
          <Ellipsis />
        </MenuButton>
      )}
      {friendly && spec.doc && (
        <p className="doc">
          <Prose text={spec.doc} />
        </p>
      )}
      {children}
    </fieldset>
  );
}
