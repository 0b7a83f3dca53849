import { type ReactElement, useSyncExternalStore } from "react";
import { Vector3 } from "three";
import { useServer } from "../state/server";
import type { Rig } from "../viewport/camera/Rig";
import { projector } from "../viewport/gizmo/screen";
import { useReadout } from "../viewport/readout";
import { toneOf } from "./colors";

/** Each colleague's name, over the place that they look at. */
export function Whereabouts({ rig }: { rig: Rig }): ReactElement {
  const you = useServer((server) => server.you?.name);
  const others = useServer((server) => server.people).filter(({ name }) => name !== you);
  // The readout is set whenever the camera moves.
  useSyncExternalStore(useReadout.subscribe, () => others.length > 0 && JSON.stringify([rig.pose(), rig.size]));
  return (
    <>
      {others.map(({ number, name, focus }) => {
        const pixel = focus && projector(rig)(new Vector3(...focus));
        return (
          pixel && (
            <output
              key={number}
              className="viewport-caption whereabouts"
              aria-live="off"
              style={{ left: pixel.x, top: pixel.y, ...toneOf(name) }}
            >
              {name}
            </output>
          )
        );
      })}
    </>
  );
}
