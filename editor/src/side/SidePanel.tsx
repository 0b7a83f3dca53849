import "./side.css";
import { type ReactElement, type ReactNode, useEffect, useState } from "react";
import type { Graph, Outline } from "../api/outline";
import { useHelp } from "../fields/help";
import { Inspector } from "../inspector/Inspector";
import { LayerList } from "../layers/LayerList";
import { useServer } from "../state/server";
import { useOpenGraph, useWorkspace, type Workspace } from "../state/workspace";
import { Assets } from "./Assets";
import { HelpStrip } from "./HelpStrip";
import { Materials } from "./Materials";
import { Parameters } from "./Parameters";
import { WorldSettings } from "./WorldSettings";

interface World {
  outline: Outline;
  graph: Graph;
}

const TABS = {
  Node: ({ graph, outline }) => <Inspector graph={graph} outline={outline} />,
  Parameters: ({ graph }) => <Parameters key={graph.name} graph={graph} />,
  World: ({ outline }) => <WorldSettings outline={outline} />,
  Assets: ({ outline }) => <Assets outline={outline} />,
  Materials: ({ outline }) => <Materials outline={outline} />,
} satisfies Record<string, (world: World) => ReactNode>;

type Tab = keyof typeof TABS;

/** Selecting shows the node, and selecting nothing goes back to the tab that was open before. */
function useTab(): [Tab, (tab: Tab) => void] {
  const selection = useWorkspace((workspace) => workspace.selection);
  const showNodes = useWorkspace((workspace) => workspace.showNodes);
  const [chosen, setChosen] = useState<{ tab: Tab } & Pick<Workspace, "selection" | "showNodes">>();
  const [resting, setResting] = useState<Tab>("Parameters");
  const choose = (tab: Tab): void => {
    setChosen({ tab, selection, showNodes });
    setResting(tab === "Node" ? resting : tab);
  };
  const holds = chosen?.selection === selection && chosen.showNodes === showNodes;
  return [holds ? chosen.tab : selection.length > 0 ? "Node" : resting, choose];
}

function Tabs(world: World): ReactElement {
  const [tab, choose] = useTab();
  const key = useWorkspace(({ selection }) => JSON.stringify([tab, tab === "Node" && selection]));
  useEffect(() => void (key && useHelp.setState({ spec: undefined })), [key]);
  return (
    <>
      <div className="tabs" role="tablist">
        {(Object.keys(TABS) as Tab[]).map((name) => (
          <button key={name} type="button" role="tab" aria-selected={name === tab} onClick={() => choose(name)}>
            {name}
          </button>
        ))}
      </div>
      <div key={key} className="side-content" role="tabpanel" aria-label={tab}>
        {TABS[tab](world)}
      </div>
      <HelpStrip />
    </>
  );
}

function Simple({ outline, graph }: World): ReactElement {
  return (
    <div className="side-content">
      <Parameters graph={graph} friendly />
      <LayerList graph={graph} layers={outline.layers} />
    </div>
  );
}

export function SidePanel(): ReactElement {
  const outline = useServer(({ state }) => state?.outline);
  // Widgets are chosen by the types, which come apart from the outline.
  const hasTypes = useServer(({ types }) => types.length > 0);
  const graph = useOpenGraph();
  const Content = useWorkspace(({ mode }) => mode) === "simple" ? Simple : Tabs;
  return (
    <aside className="side-panel" aria-label="Side panel">
      {outline && graph && hasTypes && <Content outline={outline} graph={graph} />}
    </aside>
  );
}
