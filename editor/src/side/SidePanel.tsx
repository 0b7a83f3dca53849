import "./side.css";
import { type ReactElement, useEffect } from "react";
import { useHelp } from "../fields/help";
import { useServer } from "../state/server";
import { openTab, useSideTab } from "../state/sideTab";
import { useOpenGraph, useWorkspace } from "../state/workspace";
import { HelpStrip } from "./HelpStrip";
import { TABS, type TabProps } from "./tabs";

function Tabs(props: TabProps): ReactElement {
  const wanted = useSideTab(({ open }) => open);
  const tabs = TABS.filter(({ simple }) => simple || !props.simple);
  const tab = tabs.find(({ name }) => name === wanted) ?? tabs[0];
  const key = useWorkspace(({ selection }) => JSON.stringify([tab?.name, tab?.name === "Node" && selection]));
  useEffect(() => void (key && useHelp.setState({ spec: undefined })), [key]);
  return (
    <>
      <div className="side-body">
        <div key={key} className="side-content" role="tabpanel" aria-label={tab?.name}>
          {tab?.content(props)}
        </div>
        {!props.simple && <HelpStrip />}
      </div>
      <div className="tabs" role="tablist" aria-orientation="vertical">
        {tabs.map(({ name, icon: Icon }) => (
          <button key={name} type="button" role="tab" aria-selected={name === tab?.name} onClick={() => openTab(name)}>
            <Icon />
            {name}
          </button>
        ))}
      </div>
    </>
  );
}

export function SidePanel(): ReactElement {
  const outline = useServer(({ state }) => state?.outline);
  // Widgets are chosen by the types, which come apart from the outline.
  const hasTypes = useServer(({ types }) => types.length > 0);
  const graph = useOpenGraph();
  const simple = useWorkspace(({ mode }) => mode) === "simple";
  return (
    <aside className="side-panel" aria-label="Side panel">
      {outline && graph && hasTypes && <Tabs outline={outline} graph={graph} simple={simple} />}
    </aside>
  );
}
