// Colours as files write them, and the one that stands for an asset.

import { create } from "zustand";
import { listen } from "../api/client";
import type { Value } from "../api/declarations";
import type { Entry } from "../api/outline";
import { useServer } from "../state/server";
import { clamp } from "./scale";
import { entryIn, isNumbers, writtenIn } from "./values";

/** As "#rrggbb", if it is a colour. */
export function hexOf(value: Value | undefined): string | undefined {
  if (isNumbers(value) && value.length === 3) {
    const digits = (share: number): string =>
      Math.round(clamp(share, 0, 1) * 255)
        .toString(16)
        .padStart(2, "0");
    return `#${value.map(digits).join("")}`;
  }
  if (typeof value !== "string" || !/^#([\da-f]{3}){1,2}$/i.test(value)) {
    return undefined;
  }
  return (value.length === 4 ? value.replace(/\w/g, "$&$&") : value).toLowerCase();
}

/** Of an asset of parts, the last is usually the crown. */
export function colorOf({ settings }: Entry): string | undefined {
  const parts = writtenIn(settings, "parts")?.value;
  return hexOf(
    writtenIn(settings, "color")?.value ?? (Array.isArray(parts) ? entryIn(parts.at(-1), "color") : undefined),
  );
}

const useModelColors = create<{ colors: ReadonlyMap<string, string> }>(() => ({ colors: new Map() }));

listen((event) => {
  if (event.kind === "catalog") {
    const colors = event.assets.flatMap(({ name, lods }) => {
      const linear = lods[0]?.shapes.at(-1)?.material.color.slice(0, 3);
      return linear ? [[name, `color(srgb-linear ${linear.join(" ")})`] as const] : [];
    });
    useModelColors.setState({ colors: new Map(colors) });
  }
});

/** As CSS, by the asset's name. */
export function useAssetColors(): (name: string) => string | undefined {
  const assets = useServer(({ state }) => state?.outline?.assets);
  const ofModels = useModelColors(({ colors }) => colors);
  return (name) => {
    const declared = assets?.find((asset) => asset.name === name);
    return (declared && colorOf(declared)) ?? ofModels.get(name);
  };
}
