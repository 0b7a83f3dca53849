import type { ReactElement } from "react";
import { createPortal } from "react-dom";
import { create } from "zustand";
import type { Rig } from "../../camera/Rig";
import { projector } from "../../gizmo/screen";
import { useReadout } from "../../readout";
import { viewportHost } from "./host";
import type { Label } from "./mode";

/** The rig is there while the wall tool is in hand. */
export const useLabels = create<{ labels: Label[]; rig?: Rig }>(() => ({ labels: [] }));

/** Lengths, at their places in the picture. */
export function Labels(): ReactElement | null {
  const { labels, rig } = useLabels();
  // It changes whenever the camera moves.
  useReadout();
  const host = viewportHost();
  const pixelOf = rig && projector(rig);
  const shown = labels.flatMap((label, index) => {
    const pixel = pixelOf?.(label.at);
    return pixel ? [{ ...label, pixel, key: `${index}` }] : [];
  });
  return (
    host &&
    createPortal(
      <div className="plan-labels">
        {shown.map(({ key, text, typed, pixel }) => (
          <output
            key={key}
            className="viewport-caption"
            aria-label="Length"
            aria-live="off"
            data-typed={typed}
            style={{ left: pixel.x, top: pixel.y }}
          >
            {text}
          </output>
        ))}
      </div>,
      host,
    )
  );
}
