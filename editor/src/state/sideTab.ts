// Which tab the side panel shows. Selecting a node shows it, and selecting nothing goes back to the tab before.

import { create } from "zustand";
import { useServer } from "./server";
import { useWorkspace } from "./workspace";

export const useSideTab = create<{ open: string; resting: string }>(() => ({
  open: "Parameters",
  resting: "Parameters",
}));

export function openTab(name: string): void {
  useSideTab.setState(({ resting }) => ({ open: name, resting: name === "Node" ? resting : name }));
}

useWorkspace.subscribe((now, before) => {
  // The simple mode cannot add parameters, so with none their tab is of no use.
  const hasParameters = useServer.getState().state?.outline?.graphs[0]?.parameters.length !== 0;
  if (
    now.mode === "simple" &&
    before.mode !== "simple" &&
    !hasParameters &&
    useSideTab.getState().resting === "Parameters"
  ) {
    openTab("Layers");
  }
  if (now.selection !== before.selection || now.showNodes !== before.showNodes) {
    const showsNode = now.selection.length > 0 && now.mode === "graph";
    useSideTab.setState(({ resting }) => ({ open: showsNode ? "Node" : resting }));
  }
});
