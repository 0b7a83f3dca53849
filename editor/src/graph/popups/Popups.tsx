import type { ReactElement } from "react";
import { collapse } from "../actions/nodes";
import { edit } from "../actions/sending";
import { useLocal } from "../model/local";
import { useScene } from "../model/scene";
import { AddNode } from "./AddNode";
import { FindNode } from "./FindNode";
import { Menu } from "./Menu";
import { Prompt } from "./Prompt";

export function Popups(): ReactElement | null {
  const popup = useLocal((local) => local.popup);
  switch (popup?.kind) {
    case "add":
      return <AddNode at={popup.at} loose={popup.loose} />;
    case "find":
      return <FindNode at={popup.at} />;
    case "menu":
      return <Menu at={popup.at} />;
    case "collapse":
      return (
        <Prompt
          at={popup.at}
          label="Name of the subgraph"
          help="The nodes move to a file of this name, and become one. Nothing in the world moves."
          verb="Collapse"
          onSubmit={collapse}
        />
      );
    case "note":
      return (
        <Prompt
          at={popup.at}
          label="Note"
          help="It is a comment above the node in its file. Shift+Enter starts a line."
          verb="Keep"
          initial={useScene.getState().cards.get(popup.node)?.note}
          multiline
          onSubmit={async (note) => (await edit({ do: "set_note", node: popup.node, note })) !== undefined}
        />
      );
    default:
      return null;
  }
}
