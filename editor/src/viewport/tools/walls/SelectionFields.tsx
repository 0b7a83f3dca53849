import type { ReactElement } from "react";
import type { Command } from "../../../api/commands";
import type { Building, PlanOpening } from "../../../api/tools/walls";
import { send } from "../../../state/editing";
import { useWallChoices } from "./choices";
import { usePlan } from "./plan";
import { CheckRow, WrittenRow } from "./rows";
import { deleteSelected } from "./Selecting";

function BuildingFields({ building }: { building: Building }): ReactElement {
  const { name, thickness, height, storeys, level, roof } = building;
  const set =
    (key: string) =>
    (value: number): Command => ({ do: "set", graph: "", node: name, key: [key], value });
  const deleteAll = (): void => {
    useWallChoices.setState({ selected: undefined });
    void send({ do: "delete_building", building: name });
  };
  return (
    <>
      <h3>{name}</h3>
      <WrittenRow label="Thickness" value={thickness} min={0.01} max={100} command={set("thickness")} />
      <WrittenRow label="Height" value={height} min={0.01} max={1000} command={set("height")} />
      <WrittenRow label="Storeys" value={storeys} min={1} max={200} whole unit="" command={set("storeys")} />
      <WrittenRow
        label="Floor level"
        value={level}
        command={(to) => ({ do: "set_floor_level", building: name, level: to })}
      />
      <CheckRow label="Roof" checked={roof} onChange={(on) => void send({ do: "set_roof", building: name, on })} />
      <div className="plan-buttons">
        <button type="button" title="Delete" onClick={deleteSelected}>
          Delete wall
        </button>
        <button type="button" onClick={deleteAll}>
          Delete building
        </button>
      </div>
    </>
  );
}

function OpeningFields(props: { building: string; index: number; opening: PlanOpening }): ReactElement {
  const { building, index, opening } = props;
  const set = (change: Partial<PlanOpening>): Command => ({ do: "set_opening", building, index, ...change });
  return (
    <>
      <h3>
        {opening.kind} in {building}
      </h3>
      <WrittenRow label="Width" value={opening.width} min={0.01} max={1000} command={(width) => set({ width })} />
      <WrittenRow label="Height" value={opening.height} min={0.01} max={1000} command={(height) => set({ height })} />
      <WrittenRow label="Sill" value={opening.sill} min={0} max={1000} command={(sill) => set({ sill })} />
      <CheckRow label="Arch" checked={opening.arch} onChange={(arch) => void send(set({ arch }))} />
      <div className="plan-buttons">
        <button type="button" title="Delete" onClick={deleteSelected}>
          Delete opening
        </button>
      </div>
    </>
  );
}

export function SelectionFields(): ReactElement | null {
  const selected = useWallChoices((choices) => choices.selected);
  const building = usePlan(({ buildings }) => buildings.find(({ name }) => name === selected?.building));
  if (!selected || !building) {
    return null;
  }
  const opening = building.openings[selected.index];
  if (selected.part === "wall") {
    return <BuildingFields key={building.name} building={building} />;
  }
  return opening ? (
    <OpeningFields key={selected.index} building={building.name} index={selected.index} opening={opening} />
  ) : null;
}
