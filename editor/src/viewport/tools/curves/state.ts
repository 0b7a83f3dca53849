// The world's curves and placements as the server lists them, and which are picked.

import { useEffect } from "react";
import { create } from "zustand";
import { ask } from "../../../api/client";
import type { Vec3 } from "../../../api/declarations";
import type { CurveKind, CurveListing, DrawnCurve } from "../../../api/tools/curves";
import { inWords } from "../../../fields/values";
import { useServer } from "../../../state/server";

/** Where a drop from the palette would land. */
export interface Landing {
  at: Vec3;
  radius?: number;
  curve?: string;
}

export interface CurveState {
  listing: CurveListing;
  picked?: string;
  /** The index of one of its points. */
  point?: number;
  /** Of the next curve. */
  kind: string;
  /** The points of the one that is being drawn. */
  sketch: Vec3[];
  /** The kind or the placement whose settings the palette shows. */
  tuned?: string;
  landing?: Landing;
}

export const useCurves = create<CurveState>(() => ({
  listing: { version: -1, curves: [], kinds: [], offers: [], placed: [] },
  kind: "road",
  sketch: [],
}));

export function pickCurve(picked?: string, point?: number): void {
  useCurves.setState({ picked, point });
}

export function pickedCurve({ listing, picked }: CurveState): DrawnCurve | undefined {
  return listing.curves.find(({ name }) => name === picked);
}

export function kindOf({ kinds }: CurveListing, tags: string[]): CurveKind | undefined {
  return tags.flatMap((tag) => kinds.find(({ name }) => name === tag) ?? [])[0];
}

export function kindInWords(name: string): string {
  return name === "stone_wall" ? "Wall" : inWords(name);
}

let asking = false;

async function catchUp(): Promise<void> {
  if (asking) {
    return;
  }
  asking = true;
  for (let asked: number | undefined; asked !== useServer.getState().state?.version; ) {
    asked = useServer.getState().state?.version;
    // While the world's file cannot be read, the last listing stands.
    await ask("curves", {}).then(
      (listing) => useCurves.setState({ listing }),
      () => undefined,
    );
  }
  asking = false;
}

/** Keeps the listing up to date while the component is shown. */
export function useListing(): CurveListing {
  const version = useServer(({ state }) => state?.version);
  useEffect(() => void (version !== undefined && catchUp()), [version]);
  return useCurves(({ listing }) => listing);
}
