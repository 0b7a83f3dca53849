import "./legend.css";
import { Eye, EyeOff, Trees } from "lucide-react";
import type { ReactElement } from "react";
import type { InspectionMessage } from "../../api/messages";
import { IconButton } from "../../ui/IconButton";
import { counted, rounded, withCommas } from "../../ui/numbers";
import { useReadout } from "../readout";
import { useViewSettings } from "../settings";
import { rasterValueAt, shadeBy, useInspected } from "./inspected";
import { isPartOfWorld } from "./OutputScene";
import { asCss, categoryColor, RAMP_CSS } from "./shading";

const MOST_TEXTS = 12;

function Texts({ texts }: { texts: string[] }): ReactElement {
  return (
    <ul>
      {texts.slice(0, MOST_TEXTS).map((text, index) => (
        <li key={text}>
          <i style={{ background: asCss(categoryColor(index)) }} />
          {text || "(empty)"}
        </li>
      ))}
      {texts.length > MOST_TEXTS && <li>and {withCommas(texts.length - MOST_TEXTS)} more</li>}
    </ul>
  );
}

function Ramp({ message }: { message: InspectionMessage }): ReactElement {
  const value = useReadout(({ underPointer: at }) => at && rasterValueAt(message, at[0], at[1]));
  const [low, high] = message.range;
  if (low === high) {
    return <p>It is {rounded(low)} throughout.</p>;
  }
  return (
    <div className="legend-scale">
      <div className="legend-ramp" style={{ background: RAMP_CSS }}>
        {value !== undefined && <i style={{ left: `${(100 * (value - low)) / (high - low)}%` }} />}
      </div>
      <span>{rounded(low)}</span>
      <output aria-label="Value under the pointer" aria-live="off">
        {value !== undefined && rounded(value)}
      </output>
      <span>{rounded(high)}</span>
    </div>
  );
}

function summaryOf({ points, curves, meshes, region }: InspectionMessage): string {
  const triangles = meshes?.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  const [count, noun] = points
    ? [points.values.length, "point"]
    : curves
      ? [curves.length, "curve"]
      : [triangles, "triangle"];
  const what = count === undefined ? "" : counted(count, noun);
  return region && isPartOfWorld(region) ? `${what || "Shown"} within the outline` : what;
}

function Key({ message }: { message: InspectionMessage }): ReactElement {
  const { problem, points, raster, shades, shade, texts } = message;
  const chosen = useInspected((inspected) => inspected.shade);
  const summary = problem ?? summaryOf(message);
  const hasValues = raster !== undefined || (points !== undefined && points.values.length > 0);
  return (
    <div className="legend-key">
      {summary && <p>{summary}</p>}
      {points && hasValues && (
        <label>
          Shade by
          <select
            value={chosen && shades.includes(chosen) ? chosen : shade}
            onChange={(event) => shadeBy(event.target.value)}
          >
            {shades.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
      )}
      {hasValues && (texts ? <Texts texts={texts} /> : <Ramp message={message} />)}
    </div>
  );
}

export function Legend(): ReactElement | null {
  const message = useInspected((inspected) => inspected.message);
  const { output, outputAlone } = useViewSettings();
  if (!message || message.carries === "table") {
    return null;
  }
  return (
    <section className="floating legend" aria-label="Legend">
      <header>
        <i style={{ background: `var(--${message.carries ?? "any"})` }} />
        <h2 title={message.wire}>{message.wire}</h2>
        <IconButton
          icon={Trees}
          label="Show the world's instances too"
          pressed={!outputAlone}
          disabled={!output}
          onClick={() => useViewSettings.setState({ outputAlone: !outputAlone })}
        />
        <IconButton
          icon={output ? Eye : EyeOff}
          label="Show the output in the world"
          shortcut="H"
          pressed={output}
          onClick={() => useViewSettings.setState({ output: !output })}
        />
      </header>
      {output && <Key message={message} />}
    </section>
  );
}
