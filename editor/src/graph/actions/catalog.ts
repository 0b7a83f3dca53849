// Every action that has a key, for the keyboard and the menu alike.

import type { Vec2 } from "../../api/declarations";
import { useWorkspace } from "../../state/workspace";
import { frame } from "../canvas/camera";
import { type Popup, useLocal } from "../model/local";
import { useScene } from "../model/scene";
import { copy, cut, duplicate, pasteFromClipboard } from "./clipboard";
import { deleteSelected, toggleBypass, toggleFolding } from "./nodes";
import { addComment, arrange, frameAll } from "./placing";
import { boxesNamed, enter, leaveTo, selectedCards, selectOnly } from "./selecting";
import { mayEdit } from "./sending";

export interface Action {
  label: string;
  keys: string[];
  /** Whether it makes sense for what is selected. */
  applies: () => boolean;
  /** Whether it changes the graph. */
  edits?: boolean;
  /** `at` is on the screen. */
  run: (at: Vec2) => unknown;
}

export function perform(action: Action, at: Vec2): void {
  if (action.applies() && (!action.edits || mayEdit())) {
    action.run(at);
  }
}

const always = (): boolean => true;
const ids = (): string[] => selectedCards().map(({ id }) => id);
const anyNode = (): boolean => selectedCards().some(({ role }) => role === "node");
const justOne = (): boolean => selectedCards().length === 1;
const aComment = (): boolean => useLocal.getState().comment !== undefined;
const open = (popup: Popup): void => useLocal.setState({ popup });

function startRenaming(): void {
  useLocal.setState(justOne() ? { renaming: ids()[0] } : { retitling: useLocal.getState().comment });
}

function stepBack(): void {
  const { trail } = useWorkspace.getState();
  if (trail.length > 0) {
    leaveTo(trail.length - 1);
  } else {
    selectOnly({});
  }
}

export const ADD: Action = {
  label: "Add node",
  keys: ["Tab", "Space"],
  applies: always,
  edits: true,
  run: (at) => open({ kind: "add", at }),
};
export const FIND: Action = {
  label: "Find node",
  keys: ["Ctrl+F"],
  applies: always,
  run: (at) => open({ kind: "find", at }),
};
export const FRAME: Action = {
  label: "Frame the selection, or all",
  keys: ["F"],
  applies: always,
  run: () => (ids().length > 0 ? frame(boxesNamed(ids())) : frameAll()),
};
export const ARRANGE: Action = { label: "Arrange", keys: ["Shift+L"], applies: always, edits: true, run: arrange };
export const COMMENT: Action = { label: "Comment", keys: ["C"], applies: always, edits: true, run: addComment };

/** In the groups of the menu. */
export const MENU: Action[][] = [
  [
    {
      label: "Enter subgraph",
      keys: ["Enter"],
      applies: () => justOne() && selectedCards()[0]?.inside !== undefined,
      run: () => selectedCards().map(enter),
    },
    { label: "Rename", keys: ["F2"], applies: () => justOne() || aComment(), edits: true, run: startRenaming },
    {
      label: "Note",
      keys: ["N"],
      applies: justOne,
      edits: true,
      run: (at) => open({ kind: "note", node: ids()[0] ?? "", at }),
    },
    { label: "Bypass", keys: ["B"], applies: anyNode, edits: true, run: toggleBypass },
    {
      label: "Show or hide unused pins",
      keys: ["E"],
      applies: () => selectedCards().some(({ folded, unfolded }) => unfolded || folded.length > 0),
      run: () => toggleFolding(ids()),
    },
  ],
  [
    { label: "Cut", keys: ["Ctrl+X"], applies: anyNode, edits: true, run: cut },
    { label: "Copy", keys: ["Ctrl+C"], applies: anyNode, run: copy },
    { label: "Paste", keys: ["Ctrl+V"], applies: always, edits: true, run: pasteFromClipboard },
    { label: "Duplicate", keys: ["Ctrl+D"], applies: anyNode, edits: true, run: duplicate },
    {
      label: "Delete",
      keys: ["Delete", "Backspace"],
      applies: () => ids().length > 0 || aComment() || useLocal.getState().link !== undefined,
      edits: true,
      run: deleteSelected,
    },
  ],
  [
    COMMENT,
    {
      label: "Collapse into subgraph",
      keys: ["Ctrl+G"],
      applies: anyNode,
      edits: true,
      run: (at) => open({ kind: "collapse", at }),
    },
    FRAME,
  ],
];

export const ACTIONS: Action[] = [
  ADD,
  FIND,
  ARRANGE,
  ...MENU.flat(),
  {
    label: "Select all",
    keys: ["Ctrl+A"],
    applies: always,
    run: () => selectOnly({ nodes: [...useScene.getState().cards.keys()] }),
  },
  { label: "Leave the subgraph, or select nothing", keys: ["Escape"], applies: always, run: stepBack },
];
