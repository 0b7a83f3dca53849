import { useEffect, useRef, useState } from "react";

/** It gives or resolves to false if the text is not taken. */
export type Commit = (text: string) => boolean | Promise<boolean>;

export interface Draft {
  text: string;
  /** It was not taken, and is kept so that it can be mended. */
  refused: boolean;
  type: (text: string) => void;
  commit: () => void;
  drop: () => void;
}

/** Text that is being typed over `stored`. It is also committed if its field goes away. */
export function useDraft(stored: string, onCommit: Commit): Draft {
  const [draft, setDraft] = useState<{ text: string; refused?: boolean }>();
  const uncommitted = useRef<string>(undefined);
  const commit = async (): Promise<void> => {
    const text = uncommitted.current;
    uncommitted.current = undefined;
    if (text !== undefined) {
      const taken = text === stored || (await onCommit(text));
      setDraft((now) => (now?.text !== text ? now : taken ? undefined : { text, refused: true }));
    }
  };
  const latest = useRef(commit);
  latest.current = commit;
  useEffect(() => () => void latest.current(), []);
  return {
    text: draft?.text ?? stored,
    refused: draft?.refused ?? false,
    type: (text) => {
      uncommitted.current = text;
      setDraft({ text });
    },
    commit: () => void commit(),
    drop: () => {
      uncommitted.current = undefined;
      setDraft(undefined);
    },
  };
}
