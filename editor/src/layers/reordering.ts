// Moving a row of the layers panel, by the pointer or by keys.

import type { PointerEvent } from "react";
import { create } from "zustand";
import { follow } from "../fields/dragging";
import { send } from "../state/editing";
import type { Group } from "./facts";

interface Move {
  layer: string;
  beside: string;
  above: boolean;
}

/** What letting go would do. */
export const useMove = create<{ move?: Move }>(() => ({}));

function nearestPlace(rows: HTMLElement[], y: number): Omit<Move, "layer"> | undefined {
  const places = rows.map((row) => {
    const { top, bottom } = row.getBoundingClientRect();
    return { beside: row.dataset.layer ?? "", above: y < (top + bottom) / 2, gap: Math.max(top - y, y - bottom) };
  });
  const [nearest] = places.sort((a, b) => a.gap - b.gap);
  return nearest && { beside: nearest.beside, above: nearest.above };
}

export function dragRow(press: PointerEvent<HTMLElement>, layer: string): void {
  const rows = [...(press.currentTarget.closest(".layers")?.querySelectorAll<HTMLElement>("[data-layer]") ?? [])];
  const cancel = (): void => useMove.setState({ move: undefined });
  follow(press, {
    move: ({ clientY }) => {
      const place = nearestPlace(rows, clientY);
      rows.find((row) => row.dataset.layer === place?.beside)?.scrollIntoView({ block: "nearest" });
      useMove.setState({ move: place && { layer, ...place } });
    },
    end: () => {
      const { move } = useMove.getState();
      cancel();
      if (move && move.beside !== layer) {
        void send({ do: "move_layer", ...move });
      }
    },
    cancel,
  });
}

/** The move that takes it one place up or down its group, unless it is at that end. */
export function stepOf({ layers }: Group, layer: string, above: boolean): (() => void) | undefined {
  const beside = layers[layers.findIndex(({ name }) => name === layer) + (above ? -1 : 1)]?.name;
  return beside === undefined ? undefined : () => void send({ do: "move_layer", layer, beside, above });
}
