import { useEffect, useState } from "react";
import { ask, Refusal } from "../../../api/client";
import type { Queries } from "../../../api/queries";
import { useServer } from "../../../state/server";
import { useInstances } from "./store";

interface Answered<T> {
  answer?: T;
  problem?: string;
}

export const NOTHING = {};

/** The latest answer. It is asked for again when the world or `given` changes, but not during a drag. */
export function useAnswer<Name extends keyof Queries>(name: Name, given: Queries[Name][0]): Answered<Queries[Name][1]> {
  const [answered, setAnswered] = useState<Answered<Queries[Name][1]>>({});
  const version = useServer(({ state, connection }) => (connection === "open" ? state?.version : undefined));
  const dragging = useInstances((state) => state.dragging);
  useEffect(() => {
    const asking = new AbortController();
    if (version !== undefined && !dragging) {
      ask(name, given, asking.signal).then(
        (answer) => setAnswered({ answer }),
        (error) => error instanceof Refusal && setAnswered({ problem: error.message }),
      );
    }
    return () => asking.abort();
  }, [name, given, version, dragging]);
  return answered;
}
