import type { ReactElement } from "react";
import { Panel, PanelGroup, PanelResizeHandle } from "react-resizable-panels";
import { GraphPanel } from "../graph/GraphPanel";
import { SidePanel } from "../side/SidePanel";
import { useWorkspace } from "../state/workspace";
import { TablePanel } from "../table/TablePanel";
import { Viewport } from "../viewport/Viewport";
import { Boundary } from "./Boundary";
import { toggleTable, useLayout } from "./layout";

function Divider({ label }: { label: string }): ReactElement {
  return <PanelResizeHandle className="divider" aria-label={label} hitAreaMargins={{ coarse: 10, fine: 3 }} />;
}

function GraphAndTable(): ReactElement {
  const table = useLayout((layout) => layout.table);
  return (
    <PanelGroup direction="horizontal" autoSaveId="croft.lower">
      <Panel id="graph" order={1} minSize={15} className="pane">
        <Boundary name="graph">
          <GraphPanel />
        </Boundary>
      </Panel>
      {table && (
        <>
          <Divider label="Width of the table" />
          <Panel id="table" order={2} defaultSize={48} minSize={25} className="pane">
            <Boundary name="table">
              <TablePanel onClose={toggleTable} />
            </Boundary>
          </Panel>
        </>
      )}
    </PanelGroup>
  );
}

/** The viewport keeps its place in the tree whatever else is shown, since it holds the geometry. */
export function Panes(): ReactElement {
  const hasGraph = useWorkspace((workspace) => workspace.mode === "graph");
  const maximised = useLayout((layout) => (hasGraph ? layout.maximised : undefined));
  return (
    <PanelGroup direction="horizontal" autoSaveId="croft.columns" tagName="main">
      <Panel id="views" order={1} minSize={30}>
        <PanelGroup direction="vertical" autoSaveId="croft.rows" className="views" data-maximised={maximised}>
          <Panel id="upper" order={1} minSize={15} className="pane upper">
            <Boundary name="viewport">
              <Viewport />
            </Boundary>
          </Panel>
          {hasGraph && (
            <>
              <Divider label="Height of the graph" />
              <Panel id="lower" order={2} defaultSize={44} minSize={12} className="lower">
                <GraphAndTable />
              </Panel>
            </>
          )}
        </PanelGroup>
      </Panel>
      <Divider label="Width of the side panel" />
      <Panel id="side" order={2} defaultSize={Math.min(40, 40_000 / innerWidth)} minSize={12} className="pane side">
        <Boundary name="side panel">
          <SidePanel />
        </Boundary>
      </Panel>
    </PanelGroup>
  );
}
