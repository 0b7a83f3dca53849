// Choosing what to place, from anywhere on the page.

import type { DragEvent, HTMLAttributes } from "react";
import { TOOLS, useTool } from "../tools";
import { type Placeable, TOOL_NAME, useInstances } from "./store";

export function takeInstanceTool(): void {
  useTool.setState(({ tool }) => ({ tool: TOOLS.find(({ name }) => name === TOOL_NAME) ?? tool }));
}

export function startPlacing(placing: Placeable): void {
  takeInstanceTool();
  useInstances.setState({ placing, saving: undefined });
}

/** For an element that can be dragged into the viewport. */
export function draggable(what: Placeable): HTMLAttributes<HTMLElement> {
  return {
    draggable: true,
    onDragStart: ({ dataTransfer }: DragEvent) => {
      dataTransfer.setData("application/x-croft-placeable", what.name);
      dataTransfer.effectAllowed = "copy";
      startPlacing(what);
    },
    onDragEnd: () => useInstances.setState({ placing: undefined }),
  };
}
