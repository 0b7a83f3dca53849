import { ReactFlow, SelectionMode, useReactFlow, useStore, type Viewport } from "@xyflow/react";
import { type ReactElement, useEffect, useLayoutEffect, useState } from "react";
import { useWorkspace } from "../../state/workspace";
import { storeMoves } from "../actions/placing";
import { boxesNamed, selectOnly } from "../actions/selecting";
import { boxesOf, useScene } from "../model/scene";
import { CardView } from "./CardView";
import { CommentView } from "./CommentView";
import { DETAIL_ZOOM, firstView, frame, LEAST_ZOOM, mountCamera } from "./camera";
import { DraggedWire } from "./DraggedWire";
import { type FlowEdge, type FlowNode, useFlowEdges, useFlowNodes } from "./flow";
import { GraphMap } from "./GraphMap";
import { onNodesChange } from "./gestures";
import { RemoteWires } from "./RemoteWires";

// xyflow redraws every node when it is given a new object or function, so these are made once.
const SETTINGS = {
  nodeTypes: { card: CardView, comment: CommentView },
  onNodesChange,
  onNodeDragStop: () => void storeMoves(),
  onEdgeClick: (_: unknown, edge: FlowEdge) => selectOnly({ link: edge.data?.link.id }),
  onPaneClick: () => selectOnly({}),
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

/** Where no name can be read, it costs less to keep many nodes as plain boxes than to add and remove them. */
const REMOTE = { zoom: 0.18, leastNodes: 150 };
const NO_EDGES: FlowEdge[] = [];

/** Where each graph was left, by its name. */
const views = new Map<string, Viewport>();
let shown: unknown;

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
  const distance = useStore(({ transform: [, , zoom] }) =>
    zoom >= DETAIL_ZOOM ? "near" : zoom >= REMOTE.zoom || nodes.length < REMOTE.leastNodes ? "far" : "remote",
  );
  useLayoutEffect(() => mountCamera(element, flow), [element, flow]);
  useRequestedView(flow.viewportInitialized);
  return (
    <>
      <ReactFlow<FlowNode, FlowEdge>
        {...SETTINGS}
        nodes={nodes}
        edges={distance === "remote" ? NO_EDGES : edges}
        data-distance={distance}
        onlyRenderVisibleElements={distance !== "remote"}
        nodesDraggable={editable}
        defaultViewport={first}
        onViewportChange={(view) => views.set(graph, view)}
      >
        {distance === "remote" && <RemoteWires />}
        <GraphMap />
      </ReactFlow>
      <DraggedWire />
    </>
  );
}
