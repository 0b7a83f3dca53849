import { type ReactElement, useState } from "react";
import type { Completer, Completion } from "./completion";

const MOST_OPTIONS = 60;

export interface Suggesting {
  options: Completion["options"];
  /** The one that Enter takes, or -1. */
  active: number;
  /** With nothing, the list closes. */
  suggestFor: (beforeCaret?: string) => void;
  take: (option: string) => void;
  /** Returns whether the list has used the key. */
  onKey: (key: string) => boolean;
}

/** `replace` puts an option in place of that span of the text. */
export function useSuggestions(
  complete: Completer | undefined,
  replace: (from: number, to: number, option: string) => void,
): Suggesting {
  const [typing, setTyping] = useState<{ beforeCaret: string; active?: number }>();
  const found = typing && complete?.(typing.beforeCaret);
  const options = found?.options.slice(0, MOST_OPTIONS) ?? [];
  const active = typing?.active ?? (found?.firm ? 0 : -1);
  const take = (option: string): void => {
    replace(found?.from ?? 0, typing?.beforeCaret.length ?? 0, option);
    setTyping(undefined);
  };
  const onKey = (key: string): boolean => {
    if (!typing || options.length === 0) {
      return false;
    }
    const chosen = options[key === "Tab" && typing.beforeCaret ? Math.max(active, 0) : active];
    if (key === "ArrowDown" || key === "ArrowUp") {
      const next = key === "ArrowDown" ? active + 1 : Math.max(active, 0) + options.length - 1;
      setTyping({ ...typing, active: next % options.length });
    } else if (key === "Escape") {
      setTyping(undefined);
    } else if (chosen && (key === "Enter" || key === "Tab")) {
      take(chosen.text);
    } else {
      return false;
    }
    return true;
  };
  const suggestFor = (beforeCaret?: string): void => setTyping(beforeCaret === undefined ? undefined : { beforeCaret });
  return { options, active, suggestFor, take, onKey };
}

export function Suggestions({ options, active, take }: Suggesting): ReactElement {
  return (
    <div role="listbox" aria-label="Suggestions">
      {options.map(({ text, note }, index) => (
        <button
          key={text}
          ref={(button) => void (index === active && button?.scrollIntoView({ block: "nearest" }))}
          type="button"
          role="option"
          className="popup-item"
          tabIndex={-1}
          aria-selected={index === active}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => take(text)}
        >
          <span className="code">{text}</span> <small>{note}</small>
        </button>
      ))}
    </div>
  );
}
