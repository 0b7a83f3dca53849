import type { ReactElement } from "react";
import { GraphPanel } from "../graph/GraphPanel";
import { Inspector } from "../inspector/Inspector";
import { Viewport } from "../viewport/Viewport";

export function Editor(): ReactElement {
  return (
    <div style={{ display: "grid", height: "100%", gridTemplate: "55% 45% / minmax(0, 1fr) 340px" }}>
      <Viewport />
      <div style={{ gridRow: "span 2", overflow: "auto" }}>
        <Inspector />
      </div>
      <GraphPanel />
    </div>
  );
}
