// Which tab the side panel shows. Selecting a node shows it, and selecting nothing goes back to the tab before.

import { create } from "zustand";
import { useWorkspace } from "./workspace";

export const useSideTab = create<{ open: string; resting: string }>(() => ({
  open: "Parameters",
  resting: "Parameters",
}));

export function openTab(name: string): void {
  useSideTab.setState(({ resting }) => ({ open: name, resting: name === "Node" ? resting : name }));
}

useWorkspace.subscribe((now, before) => {
  if (now.selection !== before.selection || now.showNodes !== before.showNodes) {
    const showsNode = now.selection.length > 0 && now.mode === "graph";
    useSideTab.setState(({ resting }) => ({ open: showsNode ? "Node" : resting }));
  }
});
