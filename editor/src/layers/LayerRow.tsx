import { Blend, Ellipsis, Eye, EyeOff, GripVertical, Paintbrush, ScanEye, Sprout } from "lucide-react";
import { type KeyboardEvent, type ReactElement, useState } from "react";
import type { Graph, Outline } from "../api/outline";
import { Swatch } from "../fields/Color";
import { colorOf } from "../fields/colors";
import { Field } from "../fields/Field";
import { entrySlot } from "../fields/slots";
import { TextField } from "../fields/TextField";
import { inWords } from "../fields/values";
import { Fold } from "../side/Section";
import { send } from "../state/editing";
import { openTab } from "../state/sideTab";
import { select, useWorkspace } from "../state/workspace";
import { IconButton } from "../ui/IconButton";
import { MenuButton } from "../ui/MenuButton";
import { paintTool } from "../viewport/tools/brushes/paintTool";
import { usePaint } from "../viewport/tools/brushes/settings";
import { choosePaintTarget, paintTarget } from "../viewport/tools/brushes/targets";
import { useTool } from "../viewport/tools/tools";
import { type Group, isHidden, materialsOf, outerLayersOf, setHidden, textIn } from "./facts";
import { KINDS } from "./kinds";
import { type Layer, LayerFields } from "./LayerFields";
import { dragRow, stepOf, useMove } from "./reordering";

interface Props {
  outline: Outline;
  graph: Graph;
  group: Group;
  layer: Layer;
}

export function takeUpBrush(layer: string): void {
  choosePaintTarget(layer);
  useTool.setState({ tool: paintTool });
}

function Mark({ outline, graph, layer }: Props): ReactElement {
  const [material] = materialsOf(outline, layer);
  const type = graph.nodes.find(({ id }) => id === layer.network)?.type;
  const Icon = type === undefined ? Blend : (KINDS.find(({ planting }) => planting?.type === type)?.icon ?? Sprout);
  return <span className="layer-mark">{material && !type ? <Swatch color={colorOf(material)} /> : <Icon />}</span>;
}

function relationsOf({ group, layer }: Props): string {
  const above = group.layers.slice(0, group.name ? group.layers.indexOf(layer) : 0).filter((one) => !isHidden(one));
  const listed = (words: string, names: string[]): string[] =>
    names.length > 0 ? [`${words} ${names.map(inWords).join(", ")}`] : [];
  const givesWayTo = above.map(({ name }) => name);
  return [...listed("Within", outerLayersOf(layer)), ...listed("Gives way to", givesWayTo)].join(" · ");
}

function Buttons({ layer }: Props): ReactElement {
  const { name } = layer;
  const title = inWords(name);
  const shown = useWorkspace(({ selection, trail }) => trail.length === 0 && selection[0] === name);
  const isTarget = usePaint(() => paintTarget()?.name === name);
  const painted = useTool(({ tool }) => tool === paintTool) && isTarget;
  const hidden = isHidden(layer);
  const show = (): void => {
    useWorkspace.setState({ trail: [] });
    select(shown ? [] : [name]);
    openTab("Layers");
  };
  return (
    <>
      <IconButton icon={ScanEye} label={`Show where ${title} lies`} pressed={shown} onClick={show} />
      <IconButton icon={Paintbrush} label={`Paint ${title}`} pressed={painted} onClick={() => takeUpBrush(name)} />
      <IconButton
        icon={hidden ? EyeOff : Eye}
        label={`${hidden ? "Show" : "Hide"} ${title}`}
        onClick={() => setHidden(layer, !hidden)}
      />
    </>
  );
}

function Tuning({ outline, graph, layer }: Props): ReactElement {
  const doc = textIn(layer, "doc");
  return (
    <>
      {doc && <p className="aside">{doc}</p>}
      {materialsOf(outline, layer).map((material) => (
        <Field
          key={material.name}
          label="Ground colour"
          spec={{ name: "color", kind: "color", doc: `Of the material \`${material.name}\`.` }}
          slot={entrySlot("set_material", material, "color")}
          always
        />
      ))}
      <LayerFields graph={graph} layer={layer} friendly />
    </>
  );
}

async function rename(layer: string, name: string): Promise<boolean> {
  const answer = await send({ do: "rename_layer", layer, name });
  if (answer && usePaint.getState().target === layer) {
    usePaint.setState({ target: name });
  }
  if (answer && useWorkspace.getState().selection.includes(layer)) {
    select([name]);
    openTab("Layers");
  }
  return answer !== undefined;
}

async function remove(layer: string): Promise<void> {
  if ((await send({ do: "delete_layer", layer })) && useWorkspace.getState().selection.includes(layer)) {
    select([]);
  }
}

export function LayerRow(props: Props): ReactElement {
  const { name } = props.layer;
  const title = inWords(name);
  const [renaming, setRenaming] = useState<object>();
  const drop = useMove(({ move }) => (move?.beside === name && move.layer !== name ? move.above : undefined));
  const lifted = useMove(({ move }) => move?.layer === name);
  const actions = [
    { label: "Rename", note: "F2", key: "F2", run: () => setRenaming({}) },
    { label: "Move up", note: "Alt+↑", key: "ArrowUp", run: stepOf(props.group, name, true) },
    { label: "Move down", note: "Alt+↓", key: "ArrowDown", run: stepOf(props.group, name, false) },
    { label: "Delete", note: "Delete", key: "Delete", run: () => void remove(name) },
  ].flatMap(({ run, ...rest }) => (run ? [{ ...rest, run }] : []));
  const onKeyDown = (event: KeyboardEvent): void => {
    const action = actions.find(({ key }) => key === event.key && key.startsWith("Arrow") === event.altKey);
    // Delete is also the key of whatever panel the pointer is over.
    const isElsewhere = event.key === "Delete" && document.querySelector("[data-keys]:hover");
    if (
      action &&
      !isElsewhere &&
      event.target instanceof Element &&
      event.target.closest(".fold > header, .layer-grip")
    ) {
      event.preventDefault();
      action.run();
    }
  };
  const relations = relationsOf(props);
  return (
    <li
      className="layer-row"
      data-layer={name}
      data-hidden={isHidden(props.layer)}
      data-lifted={lifted}
      data-drop={drop === undefined ? undefined : drop ? "above" : "below"}
      onKeyDown={onKeyDown}
    >
      <button
        type="button"
        className="layer-grip"
        aria-label={`Move ${title}`}
        title="Drag to reorder, or into another group"
        onPointerDown={(press) => dragRow(press, name)}
      >
        <GripVertical />
      </button>
      <Fold
        title={title}
        mark={<Mark {...props} />}
        tools={
          <>
            <Buttons {...props} />
            <MenuButton label={`More for ${title}`} className="quiet icon-button" items={actions}>
              <Ellipsis />
            </MenuButton>
            {relations && <p title={relations}>{relations}</p>}
          </>
        }
      >
        <Tuning {...props} />
      </Fold>
      {renaming && (
        <TextField
          label="The layer's name"
          text={name}
          opened={renaming}
          onCommit={(text) => rename(name, text.trim())}
          onLeave={() => setRenaming(undefined)}
        />
      )}
    </li>
  );
}
