import { type KeyboardEvent, type ReactElement, useState } from "react";
import type { Vec2 } from "../../api/declarations";
import { closePopup } from "../model/local";
import { Floater } from "./Floater";

interface Props {
  at: Vec2;
  label: string;
  help: string;
  verb: string;
  initial?: string;
  multiline?: boolean;
  /** It stays open unless this gives true, so that nothing typed is lost. */
  onSubmit: (text: string) => Promise<boolean>;
}

export function Prompt({ at, label, help, verb, initial = "", multiline, onSubmit }: Props): ReactElement {
  const [text, setText] = useState(initial);
  const [busy, setBusy] = useState(false);
  const isReady = !busy && (multiline || text.trim() !== "");
  const submit = async (): Promise<void> => {
    setBusy(true);
    if (await onSubmit(text.trim())) {
      closePopup();
    }
    setBusy(false);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing) {
      event.preventDefault();
      if (isReady) {
        void submit();
      }
    }
  };
  const Field = multiline ? "textarea" : "input";
  return (
    <Floater label={label} at={at} className="graph-prompt">
      <h2>{label}</h2>
      <Field aria-label={label} value={text} onChange={({ target }) => setText(target.value)} onKeyDown={onKeyDown} />
      <p>{help}</p>
      <footer>
        <button type="button" onClick={closePopup}>
          Cancel
        </button>
        <button type="button" className="primary" disabled={!isReady} onClick={submit}>
          {verb}
        </button>
      </footer>
    </Floater>
  );
}
