// Whether the page shows all that it has asked for. Scripts that drive it wait for `data-settled` on the root element.

import { currentView, onActivity, unanswered } from "../api/client";
import { useServer } from "./server";

function isSettled(): boolean {
  const { state, status, results, types } = useServer.getState();
  const { commands, queries, revision } = unanswered();
  return (
    types.length > 0 &&
    commands + queries === 0 &&
    state !== undefined &&
    state.revision >= revision &&
    status?.version === state.version &&
    status.view === currentView().serial &&
    !status.working &&
    results?.version === state.version
  );
}

export function markSettling(): void {
  const mark = (): void => {
    document.documentElement.dataset.settled = String(isSettled());
  };
  useServer.subscribe(mark);
  onActivity(mark);
}
