// Asks the server for the selected node's output, and holds what it sends.

import { create } from "zustand";
import { listen, setView } from "../../api/client";
import type { InspectionMessage } from "../../api/messages";
import { inspectedWire, useWorkspace } from "../../state/workspace";

interface Inspected {
  wire?: string;
  item?: string;
  /** The column that was chosen. Without one, the server chooses. */
  shade?: string;
  /** Always of `wire`. */
  message?: InspectionMessage;
}

export const useInspected = create<Inspected>(() => ({}));

function inspect(change: Inspected): void {
  useInspected.setState(change);
  const { wire, item, shade } = useInspected.getState();
  setView({ inspect: wire === undefined ? undefined : { wire, item, shade } });
}

export function shadeBy(shade: string): void {
  inspect({ shade });
}

let standIn: string | undefined;

function follow(): void {
  const [workspace, held] = [useWorkspace.getState(), useInspected.getState()];
  const [wire, item] = standIn === undefined ? [inspectedWire(workspace), workspace.item] : [standIn, undefined];
  if (wire !== held.wire) {
    inspect({ wire, item, shade: undefined, message: undefined });
  } else if (item !== held.item) {
    inspect({ item });
  }
}

/** Shows that wire in place of the selected node's, until the selection changes or it is called with none. */
export function inspectInstead(wire: string | undefined): void {
  standIn = wire;
  follow();
}

useWorkspace.subscribe(({ selection }, before) => inspectInstead(selection === before.selection ? standIn : undefined));

listen((event) => {
  if (event.kind === "inspection" && event.wire === useInspected.getState().wire) {
    useInspected.setState({ message: event });
  }
});

/** Between the four nearest samples. */
export function rasterValueAt({ raster, region }: InspectionMessage, x: number, y: number): number | undefined {
  if (!raster || !region || x < region[0] || y < region[1] || x > region[2] || y > region[3]) {
    return undefined;
  }
  const { width, height, values } = raster;
  const u = ((x - region[0]) / (region[2] - region[0])) * (width - 1);
  const v = ((y - region[1]) / (region[3] - region[1])) * (height - 1);
  const along = (row: number): number =>
    (values[row * width + Math.floor(u)] ?? 0) * (1 - (u % 1)) + (values[row * width + Math.ceil(u)] ?? 0) * (u % 1);
  return along(Math.floor(v)) * (1 - (v % 1)) + along(Math.ceil(v)) * (v % 1);
}
