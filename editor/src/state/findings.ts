// The problems and warnings that hold for the world as it is.

import { useMemo } from "react";
import type { Problem } from "../api/messages";
import { useServer } from "./server";

/** Those of the last build stay until the next has finished, so that they do not flicker during a drag. */
export function useFindings(): { problems: Problem[]; warnings: Problem[] } {
  const read = useServer(({ status }) => status?.problems);
  const built = useServer(({ results }) => results?.problems);
  const warnings = useServer(({ results }) => results?.warnings);
  return useMemo(() => {
    const isNew = (problem: Problem): boolean => !read?.some(({ message }) => message === problem.message);
    return { problems: [...(read ?? []), ...(built ?? []).filter(isNew)], warnings: warnings ?? [] };
  }, [read, built, warnings]);
}
