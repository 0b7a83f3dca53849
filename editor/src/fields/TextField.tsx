import { type DOMAttributes, type ReactElement, useLayoutEffect, useRef } from "react";
import { flushSync } from "react-dom";
import { Popup } from "../ui/Popup";
import type { Completer } from "./completion";
import { type Suggesting, Suggestions, useSuggestions } from "./Suggestions";
import { type Commit, type Draft, useDraft } from "./useDraft";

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

function useTyping(draft: Draft, { onKey, suggestFor }: Suggesting, onLeave: Props["onLeave"]): DOMAttributes<Control> {
  const byKey = useRef(false);
  return {
    onKeyDown: (event) => {
      if (event.nativeEvent.isComposing) {
        return;
      }
      if (onKey(event.key)) {
        event.preventDefault();
      } else if (event.key === "Escape" || (event.key === "Enter" && !event.shiftKey)) {
        event.preventDefault();
        if (event.key === "Escape") {
          draft.drop();
        }
        byKey.current = true;
        event.currentTarget.blur();
      } else if (/^(Arrow|Home|End)/.test(event.key)) {
        suggestFor();
      }
    },
    onClick: () => suggestFor(draft.text === "" ? "" : undefined),
    onChange: ({ currentTarget: { value, selectionStart } }) => {
      draft.type(value);
      suggestFor(value.slice(0, selectionStart ?? undefined));
    },
    onBlur: () => {
      suggestFor();
      draft.commit();
      onLeave?.(byKey.current);
      byKey.current = false;
    },
  };
}

/** Enter or leaving it commits the text, and Escape takes it back. */
export function TextField(props: Props): ReactElement {
  const { look, opened } = props;
  const control = useRef<Control>(null);
  const draft = useDraft(props.text, props.onCommit);
  const suggesting = useSuggestions(props.complete, (from, to, option) => {
    flushSync(() => draft.type(draft.text.slice(0, from) + option + draft.text.slice(to)));
    control.current?.setSelectionRange(from + option.length, from + option.length);
  });
  const open = useRef((typed?: string) => {
    control.current?.focus();
    control.current?.select();
    if (typed !== undefined) {
      draft.type(typed);
      suggesting.suggestFor(typed);
    }
  });
  useLayoutEffect(() => opened && open.current(opened.typed), [opened]);
  const attributes = {
    ref: control,
    className: look ? "text code" : "text",
    "aria-label": props.label,
    "aria-invalid": draft.refused,
    value: draft.text,
    placeholder: props.placeholder,
    spellCheck: false,
    autoComplete: "off",
    ...useTyping(draft, suggesting, props.onLeave),
  };
  return (
    <>
      {look === "lines" ? <textarea {...attributes} rows={draft.text.split("\n").length} /> : <input {...attributes} />}
      {suggesting.options.length > 0 && (
        <Popup anchor={control}>
          <Suggestions {...suggesting} />
        </Popup>
      )}
    </>
  );
}
