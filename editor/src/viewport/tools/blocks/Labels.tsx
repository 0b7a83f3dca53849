import { type ReactElement, useSyncExternalStore } from "react";
import { projector } from "../../gizmo/screen";
import { useReadout } from "../../readout";
import { useBlockNotes } from "./options";

/** The measurements that lie over the picture. */
export function Labels(): ReactElement {
  const { rig, dimensions, change, refusal, prompt } = useBlockNotes();
  // The readout is set whenever the camera moves.
  useSyncExternalStore(useReadout.subscribe, () => JSON.stringify([rig?.pose(), rig?.size]));
  const project = rig && projector(rig);
  return (
    <div className="block-labels">
      {[...dimensions, ...(change ? [change] : [])].map(({ place, text, axis }) => {
        const pixel = project?.(place);
        return (
          pixel && (
            <output
              key={axis ?? "change"}
              className={axis === undefined ? "viewport-caption change" : "viewport-caption"}
              aria-label={axis === undefined ? "Change" : "Dimension"}
              aria-live="off"
              style={{ left: pixel.x, top: pixel.y }}
            >
              {text}
            </output>
          )
        );
      })}
      {(refusal ?? prompt) && (
        <p className={refusal ? "viewport-caption viewport-warning" : "viewport-caption"} role="status">
          {refusal ? `It keeps its last good shape: ${refusal}` : prompt}
        </p>
      )}
    </div>
  );
}
