import type { KeyboardEvent, ReactElement } from "react";
import type { Vec2 } from "../../api/declarations";
import { type Action, MENU, perform } from "../actions/catalog";
import { closePopup } from "../model/local";
import { useScene } from "../model/scene";
import { Floater } from "./Floater";

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>("button:enabled")];
  if (step !== 0) {
    event.preventDefault();
    items.at((items.findIndex((item) => item.matches(":focus")) + step) % items.length)?.focus();
  }
}

/** What can be done with the selection. */
export function Menu({ at }: { at: Vec2 }): ReactElement {
  const readOnly = useScene((scene) => scene.graph?.preset);
  const groups = MENU.map((group) => group.filter((action) => action.applies())).filter((group) => group.length > 0);
  const item = (action: Action): ReactElement => (
    <button
      key={action.label}
      type="button"
      role="menuitem"
      disabled={action.edits && readOnly}
      onPointerMove={({ currentTarget }) => currentTarget.focus()}
      onClick={() => {
        closePopup();
        perform(action, at);
      }}
    >
      {action.label}
      <kbd>{action.keys[0]}</kbd>
    </button>
  );
  return (
    <Floater label="Actions" at={at} className="graph-menu">
      <div role="menu" onKeyDown={moveFocus}>
        {groups.map((group) => (
          <div key={group[0]?.label}>{group.map(item)}</div>
        ))}
      </div>
    </Floater>
  );
}
