import { Boxes, Fence, type LucideIcon, MapPin, Mountain, Route, Shapes, Sprout, Trees, Waves } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { inWords } from "../fields/values";
import { toast } from "../state/toasts";
import { curveTool } from "../viewport/tools/curves/curveTool";
import { useCurves } from "../viewport/tools/curves/state";
import { useTool } from "../viewport/tools/tools";
import { drop, landingAt, landingInWords, type Ware } from "./dropping";

const STILL_PIXELS = 4;
const BY_INPUT = { area: Shapes, curve: Route, point: MapPin, nothing: Boxes, assembly: Boxes };
const BY_PRESET = new Map<string, LucideIcon>([
  ["coast", Waves],
  ["fence", Fence],
  ["forest", Trees],
  ["meadow", Sprout],
  ["plants", Sprout],
  ["riverbank", Waves],
  ["scree", Mountain],
]);

interface Carried {
  from: [number, number];
  /** Once it has moved. */
  at?: [number, number];
}

function useCarrying(ware: Ware): [Carried | undefined, (event: React.PointerEvent) => void] {
  const [carried, setCarried] = useState<Carried>();
  const from = carried?.from;
  useEffect(() => {
    if (!from) {
      return undefined;
    }
    let hasMoved = false;
    const stop = new AbortController();
    const on = <Name extends keyof WindowEventMap>(name: Name, run: (event: WindowEventMap[Name]) => void): void =>
      window.addEventListener(name, run, { signal: stop.signal, capture: true });
    on("pointermove", (event) => {
      hasMoved ||= Math.hypot(event.clientX - from[0], event.clientY - from[1]) > STILL_PIXELS;
      if (hasMoved) {
        // That tool shows the curves that it may land on.
        useTool.setState({ tool: curveTool });
        useCurves.setState({ landing: landingAt(ware, event) });
        setCarried({ from, at: [event.clientX, event.clientY] });
      }
    });
    on("pointerup", (event) => {
      const landing = landingAt(ware, event);
      setCarried(undefined);
      if (landing) {
        void drop(ware, landing);
      } else if (!hasMoved) {
        toast("Drag it into the viewport");
      }
    });
    on("pointercancel", () => setCarried(undefined));
    on("keydown", ({ key }) => key === "Escape" && setCarried(undefined));
    return () => {
      stop.abort();
      useCurves.setState({ landing: undefined });
    };
  }, [from, ware]);
  const begin = (event: React.PointerEvent): void => {
    if (event.button === 0) {
      event.currentTarget.setPointerCapture(event.pointerId);
      setCarried({ from: [event.clientX, event.clientY] });
    }
  };
  return [carried, begin];
}

function Label({ ware, at: [left, top] }: { ware: Ware; at: [number, number] }): ReactElement {
  const words = useCurves(({ landing }) => landingInWords(landing, ware));
  return createPortal(
    <div className="floating ware-label" style={{ left, top }}>
      {inWords(ware.type)} <span>{words}</span>
    </div>,
    document.body,
  );
}

export function WareTile({ ware }: { ware: Ware }): ReactElement {
  const [carried, begin] = useCarrying(ware);
  const Icon = (ware.preset && BY_PRESET.get(ware.type)) || BY_INPUT[ware.takes];
  return (
    <>
      <button type="button" className="ware" title={ware.doc.replaceAll("`", "")} onPointerDown={begin}>
        <Icon />
        <span>{inWords(ware.type)}</span>
      </button>
      {carried?.at && <Label ware={ware} at={carried.at} />}
    </>
  );
}
