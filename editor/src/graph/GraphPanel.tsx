import "@xyflow/react/dist/base.css";
import "./panel.css";
import "./canvas/canvas.css";
import "./canvas/card.css";
import "./canvas/pins.css";
import "./popups/popups.css";
import { ReactFlowProvider } from "@xyflow/react";
import { type PointerEvent, type ReactElement, useEffect, useLayoutEffect, useRef, useState } from "react";
import { setView } from "../api/client";
import { useServer } from "../state/server";
import { scopeOf, useWorkspace } from "../state/workspace";
import { isTyping, useShortcuts } from "../ui/shortcuts";
import { ACTIONS, ADD, perform } from "./actions/catalog";
import { useNativePaste } from "./actions/clipboard";
import { Canvas } from "./canvas/Canvas";
import { notePointer, pointerOrMiddle } from "./canvas/camera";
import { onDoubleClick, onRightPress } from "./canvas/gestures";
import { resetLocal } from "./model/local";
import { followGraph, useScene } from "./model/scene";
import { Popups } from "./popups/Popups";
import { performInView, Toolbar } from "./Toolbar";

const SHORTCUTS = ACTIONS.map((action) => ({
  label: action.label,
  keys: action.keys,
  run: () => perform(action, pointerOrMiddle()),
}));

function Welcome(): ReactElement {
  return (
    <div className="graph-welcome">
      <h2>This graph is empty</h2>
      <p>
        Press <kbd>Tab</kbd> or double-click to add a node. For ground, add a <b>noise</b>, drag from its pin to an
        empty place, and choose <b>terrain</b>.
      </p>
      <button type="button" className="primary" onClick={() => performInView(ADD)}>
        Add the first node
      </button>
    </div>
  );
}

/** Whether it has been given room, without which no first view can be chosen. */
function useHasRoom(element: HTMLElement | null): boolean {
  const [hasRoom, setHasRoom] = useState(false);
  useLayoutEffect(() => {
    const measure = (): void => setHasRoom((had) => had || (element?.clientHeight ?? 0) > 0);
    const observer = new ResizeObserver(measure);
    if (element) {
      measure();
      observer.observe(element);
    }
    return () => observer.disconnect();
  }, [element]);
  return hasRoom;
}

function Stage(): ReactElement {
  const [element, setElement] = useState<HTMLElement | null>(null);
  const hasRoom = useHasRoom(element);
  const graph = useScene((scene) => scene.graph?.name);
  const isEmpty = useScene((scene) => scene.graph?.nodes.length === 0 && scene.graph.comments.length === 0);
  const isStale = useServer(({ state, results }) => results?.version !== state?.version);
  const onPress = (event: PointerEvent): void => {
    if (!isTyping(event.nativeEvent)) {
      element?.closest<HTMLElement>("[data-keys]")?.focus();
      if (event.button === 2) {
        onRightPress(event);
      }
    }
  };
  return (
    <div
      ref={setElement}
      className="graph-stage"
      role="application"
      aria-label="Canvas"
      data-stale={isStale}
      onPointerDownCapture={onPress}
      onPointerMove={(event) => notePointer([event.clientX, event.clientY])}
      onPointerLeave={() => notePointer(undefined)}
      onDoubleClick={onDoubleClick}
    >
      {element && hasRoom && graph !== undefined && (
        <ReactFlowProvider key={graph}>
          <Canvas graph={graph} element={element} />
        </ReactFlowProvider>
      )}
      {isEmpty && <Welcome />}
    </div>
  );
}

export function GraphPanel(): ReactElement {
  const panel = useRef<HTMLElement>(null);
  const scope = useWorkspace(scopeOf);
  useLayoutEffect(followGraph, []);
  useEffect(() => {
    setView({ scope });
    return () => {
      setView({ scope: undefined });
      resetLocal();
    };
  }, [scope]);
  useShortcuts("Graph", SHORTCUTS, panel);
  useNativePaste(panel);
  return (
    <section
      ref={panel}
      className="graph-panel"
      aria-label="Graph"
      data-keys
      tabIndex={-1}
      onContextMenu={(event) => isTyping(event.nativeEvent) || event.preventDefault()}
    >
      <Toolbar />
      <Stage />
      <Popups />
    </section>
  );
}
