import { SlidersHorizontal, Trash2, X } from "lucide-react";
import type { ReactElement } from "react";
import type { Given } from "../../../api/commands";
import type { ControlPoint, CurveCommand, DrawnCurve } from "../../../api/tools/curves";
import { useBinding } from "../../../fields/binding";
import { Slider } from "../../../fields/Slider";
import { TextField } from "../../../fields/TextField";
import { inWords } from "../../../fields/values";
import { send } from "../../../state/editing";
import { IconButton } from "../../../ui/IconButton";
import { Segments } from "../../../ui/Segments";
import { KindChoice, tune } from "./KindChoice";
import { toCentimetres } from "./places";
import { kindOf, pickCurve, useCurves } from "./state";

const SHAPES = [
  { value: "corner", label: "Corner" },
  { value: "smooth", label: "Smooth" },
] as const;

function Width(props: { label: string; metres: number; command: (given: Given) => CurveCommand }): ReactElement {
  const { label, command } = props;
  const value = toCentimetres(props.metres);
  const binding = useBinding({ written: { value, toml: String(value) }, command });
  return <Slider label={label} spec={{ name: label, doc: "", kind: "number", min: 0, unit: "m" }} binding={binding} />;
}

function PickedPoint({ curve, point }: { curve: DrawnCurve; point: ControlPoint }): ReactElement {
  const { index, vertex, corner } = point;
  const [, , , left = 0, right = 0] = curve.paths[0]?.[vertex] ?? [];
  const setting = (key: string, given: Given): CurveCommand => ({
    do: "set_curve_point",
    curve: curve.name,
    index,
    key,
    ...given,
  });
  const remove = async (): Promise<void> => {
    if (await send({ do: "delete_curve_point", curve: curve.name, index })) {
      pickCurve(curve.name);
    }
  };
  return (
    <div className="curve-rows">
      <div className="curve-row">
        <span>Point {index + 1}</span>
        <Segments
          label="The point's shape"
          options={SHAPES}
          value={corner ? "corner" : "smooth"}
          onChange={(shape) => void send(setting("corner", { value: shape === "corner" }))}
        />
        <IconButton icon={Trash2} label="Delete the point" shortcut="Delete" onClick={() => void remove()} />
      </div>
      <div className="curve-row">
        <span>Left, right</span>
        <Width label="Left width" metres={left} command={(given) => setting("left_width", given)} />
        <Width label="Right width" metres={right} command={(given) => setting("right_width", given)} />
      </div>
    </div>
  );
}

function Heading({ curve: { name, isNode } }: { curve: DrawnCurve }): ReactElement {
  const rename = async (wanted: string): Promise<boolean> => {
    const answer = await send({ do: "rename_curve", curve: name, name: wanted });
    pickCurve(answer ? wanted : name);
    return answer !== undefined;
  };
  return (
    <header>
      {isNode ? <h2>{name}</h2> : <TextField label="Name" text={name} onCommit={rename} />}
      <IconButton
        icon={Trash2}
        label="Delete the curve"
        onClick={() => void send({ do: "delete_curve", curve: name })}
      />
      <IconButton icon={X} label="Draw another" shortcut="Escape" onClick={() => pickCurve()} />
    </header>
  );
}

function Uses({ curve: { name, tags, isNode } }: { curve: DrawnCurve }): ReactElement {
  const listing = useCurves((state) => state.listing);
  const kind = kindOf(listing, tags)?.name ?? "";
  const placed = listing.placed.filter((one) => one.curves.includes(name) && one.type !== kind);
  const choose = (chosen: string): void => void send({ do: "set_curve_kind", curve: name, kind: chosen });
  return (
    <>
      {!isNode && <KindChoice kind={kind} onChange={choose} />}
      {placed.map((one) => (
        <div key={one.name} className="curve-row">
          <span>{one.isLayer ? "Area of" : "Carries"}</span>
          <button type="button" onClick={() => tune(one.name)}>
            <SlidersHorizontal />
            {inWords(one.name)}
          </button>
        </div>
      ))}
    </>
  );
}

export function PickedCurve({ curve }: { curve: DrawnCurve }): ReactElement {
  const point = useCurves((state) => curve.points.find(({ index }) => index === state.point));
  const widest = (curve.paths[0] ?? []).reduce((most, [, , , left, right]) => Math.max(most, left + right), 0);
  const setting = (key: string, given: Given): CurveCommand => ({ do: "set_curve", curve: curve.name, key, ...given });
  const toggle = (key: "closed" | "smooth"): ReactElement => (
    <label>
      <input type="checkbox" checked={curve[key]} onChange={() => void send(setting(key, { value: !curve[key] }))} />
      {inWords(key)}
    </label>
  );
  return (
    <>
      <Heading curve={curve} />
      <div className="curve-rows">
        <Uses curve={curve} />
        <div className="curve-row">
          <span>Width</span>
          <Width label="Width" metres={widest} command={(given) => setting("width", given)} />
        </div>
        <div className="curve-row">
          <span>Shape</span>
          {toggle("smooth")}
          {toggle("closed")}
        </div>
        {!point && <p>Drag its points, or its line to add one.{curve.closed ? "" : " Ctrl+click carries it on."}</p>}
      </div>
      {point && <PickedPoint key={point.index} curve={curve} point={point} />}
    </>
  );
}
