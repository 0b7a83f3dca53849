import { MiniMap, useStore } from "@xyflow/react";
import { memo, type ReactElement, useMemo } from "react";
import { boundsOf, boxAt, holds } from "../model/geometry";
import { boxesOf, useScene } from "../model/scene";
import type { FlowNode } from "./flow";

const LEAST_NODES = 12;
const LEAST_ROOM = 700;
const SIZE = { width: 148, height: 64 };

function classOf(node: FlowNode): string {
  return node.type === "card" ? `tint-${node.data.card.tint}` : "comment";
}

/** It takes room only while part of a large graph is out of view. */
export const GraphMap = memo(function GraphMap(): ReactElement | null {
  const scene = useScene();
  const bounds = useMemo(() => boundsOf([...boxesOf(scene).values()]), [scene]);
  const isCut = useStore(
    ({ transform: [x, y, zoom], width, height }) =>
      width >= LEAST_ROOM &&
      bounds !== undefined &&
      !holds(boxAt([-x / zoom, -y / zoom], [width / zoom, height / zoom]), bounds),
  );
  if (!isCut || scene.cards.size < LEAST_NODES) {
    return null;
  }
  return <MiniMap<FlowNode> ariaLabel="Map of the graph" style={SIZE} nodeClassName={classOf} pannable />;
});
