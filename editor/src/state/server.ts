// The latest that the server has said. Geometry is not kept here, but by the viewport.

import { create } from "zustand";
import { ask, type Event, listen } from "../api/client";
import type { NodeType } from "../api/declarations";
import type {
  ExportMessage,
  Person,
  ResultsMessage,
  StateMessage,
  StatusMessage,
  ThumbnailMessage,
  YouMessage,
} from "../api/messages";
import { shared } from "./sharing";

export interface ServerState {
  connection: "opening" | "open" | "lost";
  /** The standard nodes and the presets. */
  types: NodeType[];
  state?: StateMessage;
  status?: StatusMessage;
  /** The last that were finished. They are stale if their version is not the state's. */
  results?: ResultsMessage;
  /** Of the results that are being worked out. */
  progress: number;
  thumbnails: ReadonlyMap<string, ThumbnailMessage>;
  export?: ExportMessage;
  /** Only under `croft serve`. */
  you?: YouMessage;
  people: Person[];
}

export const useServer = create<ServerState>(() => ({
  connection: "opening",
  types: [],
  progress: 0,
  people: [],
  thumbnails: new Map(),
}));

function changeFor(event: Event, held: ServerState): Partial<ServerState> | undefined {
  switch (event.kind) {
    case "opened":
      return { connection: "open" };
    case "closed":
      return { connection: "lost" };
    case "state":
      return { state: shared(held.state, event) };
    case "status":
      return { status: shared(held.status, event) };
    case "results":
      return { progress: event.progress, results: event.progress === 1 ? shared(held.results, event) : held.results };
    case "thumbnail":
      return { thumbnails: new Map(held.thumbnails).set(event.path, event) };
    case "you":
      return { you: event };
    case "people":
      return { people: shared(held.people, event.people) };
    case "export":
      return { export: event };
    default:
      return undefined;
  }
}

listen((event) => {
  const change = changeFor(event, useServer.getState());
  if (change) {
    useServer.setState(change);
  }
  if (event.kind === "opened") {
    void ask("types", {}).then(({ nodes }) => useServer.setState({ types: nodes }));
  }
});

/** The labels of this user's next undo and redo. */
export function ownHistory({ state, you }: ServerState): { undo?: string; redo?: string } | undefined {
  return state?.histories ? state.histories.find(({ user }) => user === you?.name) : state;
}

/** The world's own subgraphs hide the standard types. */
export function typeNamed(server: ServerState, name: string): NodeType | undefined {
  const named = (type: NodeType): boolean => type.name === name;
  return server.state?.outline?.types.find(named) ?? server.types.find(named);
}
