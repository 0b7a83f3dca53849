import { type ChangeEvent, type KeyboardEvent, type ReactElement, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Popup } from "../ui/Popup";
import type { Completer, Completion } from "./completion";
import { type Commit, useDraft } from "./useDraft";

type Control = HTMLInputElement & HTMLTextAreaElement;

interface Props {
  label: string;
  text: string;
  placeholder?: string;
  /** `code` is monospaced, and `lines` is also as tall as its text. */
  look?: "code" | "lines";
  complete?: Completer;
  /** It takes the focus at once: with its text selected, or else replaced by `typed`. */
  opened?: { typed?: string };
  onCommit: Commit;
  /** `byKey` is true for Enter and Escape. */
  onLeave?: (byKey: boolean) => void;
}

interface Offer extends Completion {
  active: number;
}

const MOST_OPTIONS = 60;

function Options({ offer, onTake }: { offer: Offer; onTake: (text: string) => void }): ReactElement {
  return (
    <div role="listbox" aria-label="Suggestions">
      {offer.options.map(({ text, note }, index) => (
        <button
          key={text}
          ref={(button) => void (index === offer.active && button?.scrollIntoView({ block: "nearest" }))}
          type="button"
          role="option"
          className="popup-item"
          tabIndex={-1}
          aria-selected={index === offer.active}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onTake(text)}
        >
          <span className="code">{text}</span> <small>{note}</small>
        </button>
      ))}
    </div>
  );
}

function offerOf(completion: Completion | undefined): Offer | undefined {
  const options = completion?.options.slice(0, MOST_OPTIONS) ?? [];
  return completion && options.length > 0 ? { ...completion, options, active: completion.firm ? 0 : -1 } : undefined;
}

/** Enter or leaving it commits the text, and Escape takes it back. */
export function TextField({
  label,
  text,
  placeholder,
  look,
  complete,
  opened,
  onCommit,
  onLeave,
}: Props): ReactElement {
  const control = useRef<Control>(null);
  const draft = useDraft(text, onCommit);
  const [typing, setTyping] = useState<{ beforeCaret: string; active?: number }>();
  const found = typing && offerOf(complete?.(typing.beforeCaret));
  const offer = found && { ...found, active: typing.active ?? found.active };
  const byKey = useRef(false);
  const open = useRef(() => {
    control.current?.focus();
    if (opened?.typed === undefined) {
      control.current?.select();
    } else {
      draft.type(opened.typed);
      setTyping({ beforeCaret: opened.typed });
    }
  });
  useLayoutEffect(() => void (opened && open.current()), [opened]);

  const take = (option: string): void => {
    const before = draft.text.slice(0, offer?.from) + option;
    flushSync(() => draft.type(before + draft.text.slice(typing?.beforeCaret.length)));
    control.current?.setSelectionRange(before.length, before.length);
    setTyping(undefined);
  };
  const chooseBy = (key: string, { options, active }: Offer): boolean => {
    const chosen = options[key === "Tab" && draft.text ? Math.max(active, 0) : active];
    if (key === "ArrowDown" || key === "ArrowUp") {
      const next = key === "ArrowDown" ? active + 1 : Math.max(active, 0) + options.length - 1;
      setTyping(typing && { ...typing, active: next % options.length });
    } else if (key === "Escape") {
      setTyping(undefined);
    } else if (chosen && (key === "Enter" || key === "Tab")) {
      take(chosen.text);
    } else {
      return false;
    }
    return true;
  };
  const onKeyDown = (event: KeyboardEvent<Control>): void => {
    if (event.nativeEvent.isComposing) {
      return;
    }
    if (offer && chooseBy(event.key, offer)) {
      event.preventDefault();
    } else if (event.key === "Escape" || (event.key === "Enter" && !event.shiftKey)) {
      event.preventDefault();
      if (event.key === "Escape") {
        draft.drop();
      }
      byKey.current = true;
      event.currentTarget.blur();
    } else if (/^(Arrow|Home|End)/.test(event.key)) {
      setTyping(undefined);
    }
  };
  const props = {
    ref: control,
    className: look ? "text code" : "text",
    "aria-label": label,
    "aria-invalid": draft.refused,
    value: draft.text,
    placeholder,
    spellCheck: false,
    autoComplete: "off",
    onKeyDown,
    onClick: () => setTyping(draft.text === "" ? { beforeCaret: "" } : undefined),
    onChange: ({ target }: ChangeEvent<Control>) => {
      draft.type(target.value);
      setTyping({ beforeCaret: target.value.slice(0, target.selectionStart ?? undefined) });
    },
    onBlur: () => {
      setTyping(undefined);
      draft.commit();
      onLeave?.(byKey.current);
      byKey.current = false;
    },
  };
  return (
    <>
      {look === "lines" ? <textarea {...props} rows={draft.text.split("\n").length} /> : <input {...props} />}
      {offer && (
        <Popup anchor={control}>
          <Options offer={offer} onTake={take} />
        </Popup>
      )}
    </>
  );
}
