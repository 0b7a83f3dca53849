import { MiniMap, ReactFlow, SelectionMode, useReactFlow, type Viewport } from "@xyflow/react";
import { type ReactElement, useEffect, useLayoutEffect, useState } from "react";
import { useWorkspace } from "../../state/workspace";
import { storeMoves } from "../actions/placing";
import { boxesNamed, selectOnly } from "../actions/selecting";
import { boxesOf, useScene } from "../model/scene";
import { CardView } from "./CardView";
import { CommentView } from "./CommentView";
import { firstView, frame, LEAST_ZOOM, mountCamera } from "./camera";
import { DraggedWire } from "./DraggedWire";
import { type FlowEdge, type FlowNode, useFlowEdges, useFlowNodes } from "./flow";
import { onNodesChange } from "./gestures";

// xyflow redraws every node when it is given a new object or function, so these are made once.
const SETTINGS = {
  nodeTypes: { card: CardView, comment: CommentView },
  onNodesChange,
  onNodeDragStop: () => void storeMoves(),
  onEdgeClick: (_: unknown, edge: FlowEdge) => selectOnly({ link: edge.data?.link.id }),
  onPaneClick: () => selectOnly({}),
  onlyRenderVisibleElements: true,
  minZoom: LEAST_ZOOM,
  maxZoom: 2,
  panOnDrag: [1, 2],
  panActivationKeyCode: "Alt",
  selectionOnDrag: true,
  selectionMode: SelectionMode.Partial,
  selectionKeyCode: null,
  multiSelectionKeyCode: ["Shift", "Control", "Meta"],
  deleteKeyCode: null,
  zoomOnDoubleClick: false,
  nodesConnectable: false,
  nodesFocusable: false,
  edgesFocusable: false,
  disableKeyboardA11y: true,
  nodeClickDistance: 3,
  paneClickDistance: 3,
  proOptions: { hideAttribution: true },
};

const MAP = { leastNodes: 12, style: { width: 148, height: 76 } };

/** Where each graph was left, by its name. */
const views = new Map<string, Viewport>();
let shown: unknown;

function mapClass(node: FlowNode): string {
  return node.type === "card" ? `tint-${node.data.card.tint}` : "comment";
}

function useRequestedView(isReady: boolean): void {
  const request = useWorkspace((workspace) => workspace.showNodes);
  useEffect(() => {
    if (isReady && request && request !== shown) {
      shown = request;
      frame(boxesNamed(request.nodes));
    }
  }, [isReady, request]);
}

/** Of one graph. `element` is what it fills. */
export function Canvas({ graph, element }: { graph: string; element: HTMLElement }): ReactElement {
  const flow = useReactFlow();
  const nodes = useFlowNodes();
  const edges = useFlowEdges();
  const editable = useScene((scene) => scene.graph?.preset === false);
  const [first] = useState(
    () => views.get(graph) ?? firstView([...boxesOf().values()], [element.clientWidth, element.clientHeight]),
  );
  useLayoutEffect(() => mountCamera(element, flow), [element, flow]);
  useRequestedView(flow.viewportInitialized);
  return (
    <>
      <ReactFlow<FlowNode, FlowEdge>
        {...SETTINGS}
        nodes={nodes}
        edges={edges}
        nodesDraggable={editable}
        defaultViewport={first}
        onViewportChange={(view) => views.set(graph, view)}
      >
        {nodes.length >= MAP.leastNodes && (
          <MiniMap<FlowNode> ariaLabel="Map of the graph" style={MAP.style} nodeClassName={mapClass} pannable />
        )}
      </ReactFlow>
      <DraggedWire />
    </>
  );
}
