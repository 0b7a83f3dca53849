import type { ReactElement } from "react";
import { Segments } from "../../../ui/Segments";
import { Row, TipDials, Warnings } from "./controls";
import { useSculpt } from "./settings";
import { sculptTarget, useBrushNodes } from "./targets";

const WAYS = [
  { value: "raise", label: "Raise", hint: "With Ctrl it lowers" },
  { value: "lower", label: "Lower", hint: "With Ctrl it raises" },
  { value: "flatten", label: "Flatten", hint: "To the level where the stroke begins" },
  { value: "smooth", label: "Smooth", hint: "Any brush does this with Shift" },
  { value: "erase", label: "Erase", hint: "Back to the ground that the rules give" },
] as const;

export function SculptPanel(): ReactElement {
  const settings = useSculpt();
  const nodes = useBrushNodes().filter(({ holds }) => holds === "offsets");
  const target = sculptTarget();
  return (
    <section className="floating brush-panel" aria-label="Sculpt">
      <Segments label="Brush" options={WAYS} value={settings.way} onChange={(way) => useSculpt.setState({ way })} />
      {(nodes.length > 1 || target !== undefined || nodes.some(({ path }) => path.includes("/"))) && (
        <Row label="On">
          <select
            aria-label="What to sculpt"
            value={target ?? ""}
            onChange={({ target: menu }) => {
              useSculpt.setState({ target: menu.value || undefined });
              menu.blur();
            }}
          >
            <option value="">The terrain</option>
            {nodes.map(({ path }) => (
              <option key={path} value={path}>
                {path}
              </option>
            ))}
          </select>
        </Row>
      )}
      <TipDials tip={settings} onChange={(change) => useSculpt.setState(change)} />
      <Warnings radius={settings.radius} />
    </section>
  );
}
