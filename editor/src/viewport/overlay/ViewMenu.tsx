import { SunMedium } from "lucide-react";
import { type ReactElement, useRef, useState } from "react";
import { IconButton } from "../../ui/IconButton";
import { withCommas } from "../../ui/numbers";
import { useDismiss } from "../../ui/useDismiss";
import { useViewSettings } from "../settings";

const BUDGETS = [1000, 10_000, 50_000, 200_000, 500_000, 1_000_000, 2_000_000];

function Angle(props: { setting: "sunBearing" | "sunHeight"; label: string; min: number; max: number }): ReactElement {
  const { setting, label, min, max } = props;
  const degrees = useViewSettings((settings) => settings[setting]);
  return (
    <label>
      <span>{label}</span>
      <input
        type="range"
        min={min}
        max={max}
        value={degrees}
        onChange={(event) => useViewSettings.setState({ [setting]: event.target.valueAsNumber })}
      />
      <small aria-hidden="true">{degrees}°</small>
    </label>
  );
}

function Switch(props: {
  setting: "shadows" | "cellBorders" | "navigation" | "workInProgress";
  label: string;
}): ReactElement {
  const { setting, label } = props;
  const on = useViewSettings((settings) => settings[setting]);
  return (
    <label>
      <span>{label}</span>
      <input type="checkbox" checked={on} onChange={() => useViewSettings.setState({ [setting]: !on })} />
    </label>
  );
}

function Budget(): ReactElement {
  const budget = useViewSettings((settings) => settings.budget);
  return (
    <label title="The most instances to hold. Further cells are drawn as proxies.">
      <span>Instance budget</span>
      <select value={budget} onChange={(event) => useViewSettings.setState({ budget: Number(event.target.value) })}>
        {BUDGETS.map((count) => (
          <option key={count} value={count}>
            {withCommas(count)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function ViewMenu(): ReactElement {
  const [open, setOpen] = useState(false);
  const menu = useRef<HTMLDivElement>(null);
  useDismiss(menu, open, () => setOpen(false));
  return (
    <div ref={menu}>
      <IconButton icon={SunMedium} label="View settings" pressed={open} onClick={() => setOpen(!open)} />
      {open && (
        <div className="floating viewport-menu">
          <Angle setting="sunBearing" label="Sun direction" min={0} max={360} />
          <Angle setting="sunHeight" label="Sun height" min={3} max={89} />
          <Switch setting="shadows" label="Shadows" />
          <hr />
          <Budget />
          <Switch setting="cellBorders" label="Cell borders" />
          <Switch setting="navigation" label="Navigation mesh" />
          <Switch setting="workInProgress" label="Work in progress" />
        </div>
      )}
    </div>
  );
}
