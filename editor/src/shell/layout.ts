// Which panes are shown. It is remembered, with the mode.

import { create } from "zustand";
import { persist } from "zustand/middleware";
import { select, useWorkspace, type Workspace } from "../state/workspace";

export interface Layout {
  table: boolean;
  maximised?: "viewport" | "graph";
}

export const useLayout = create<Layout>()(
  persist((): Layout => ({ table: false }), { name: "croft.layout", partialize: ({ table }) => ({ table }) }),
);

export function toggleTable(): void {
  useLayout.setState(({ table, maximised }) =>
    maximised === "viewport" ? { table: true, maximised: undefined } : { table: !table },
  );
}

export function toggleMaximised(pane: Layout["maximised"]): void {
  useLayout.setState(({ maximised }) => ({ maximised: maximised === pane ? undefined : pane }));
}

export function setMode(mode: Workspace["mode"]): void {
  if (mode === "simple") {
    select([]);
    useWorkspace.setState({ trail: [] });
  }
  useWorkspace.setState({ mode });
}

const MODE_KEY = "croft.mode";

if (localStorage.getItem(MODE_KEY) === "simple") {
  setMode("simple");
}

useWorkspace.subscribe((now, before) => {
  if (now.mode !== before.mode) {
    localStorage.setItem(MODE_KEY, now.mode);
  }
  if (now.showNodes !== before.showNodes && useLayout.getState().maximised === "viewport") {
    useLayout.setState({ maximised: undefined });
  }
});
