// The place that has been asked about, and the answer, which is kept up with the world.

import { create } from "zustand";
import { ask, reasonFor, Superseded } from "../../../api/client";
import type { Vec3 } from "../../../api/declarations";
import type { Explanation } from "../../../api/queries";
import { useServer } from "../../../state/server";

export interface Question {
  at: Vec3;
  radius: number;
  /** The instance that was clicked, if one was. */
  instance?: { asset: string; node: string };
}

interface Asked {
  question?: Question;
  answer?: Explanation;
  problem?: string;
  waiting: boolean;
}

export const useQuestion = create<Asked>(() => ({ waiting: false }));

let asking: AbortController | undefined;

async function answer({ at, radius }: Question): Promise<void> {
  asking?.abort();
  asking = new AbortController();
  const { signal } = asking;
  useQuestion.setState({ waiting: true });
  while (!signal.aborted) {
    const outcome = await ask("explain", { at: [at[0], at[1]], radius }, signal).catch((error: Error) => error);
    if (!signal.aborted && !(outcome instanceof Superseded)) {
      const problem = reasonFor(outcome);
      const result =
        outcome instanceof Error ? { answer: undefined, problem } : { answer: outcome, problem: undefined };
      useQuestion.setState({ ...result, waiting: false });
      return;
    }
  }
}

/** With none, the card is closed. */
export function pose(question?: Question): void {
  asking?.abort();
  useQuestion.setState({ question, answer: undefined, problem: undefined, waiting: false });
  if (question) {
    void answer(question);
  }
}

useServer.subscribe((server, before) => {
  const { question } = useQuestion.getState();
  const reopened = server.connection === "open" && before.connection !== "open";
  if (question && (reopened || server.state?.version !== before.state?.version)) {
    useQuestion.setState({ question: { ...question, instance: undefined } });
    void answer(question);
  }
});
