import { type KeyboardEvent, type ReactElement, useRef } from "react";

interface Props {
  label: string;
  text: string;
  /** With the new text, if it has changed. */
  onDone: (text: string | undefined) => void;
}

function takeFocus(field: HTMLInputElement | null): void {
  field?.focus({ preventScroll: true });
  field?.select();
}

/** A title being typed in place. Enter or a click elsewhere keeps it, and Escape does not. */
export function TitleField({ label, text, onDone }: Props): ReactElement {
  const isAbandoned = useRef(false);
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    if ((event.key === "Enter" || event.key === "Escape") && !event.nativeEvent.isComposing) {
      event.preventDefault();
      isAbandoned.current = event.key === "Escape";
      event.currentTarget.closest<HTMLElement>("[data-keys]")?.focus();
    }
  };
  return (
    <input
      ref={takeFocus}
      className="graph-title-field nodrag nopan"
      aria-label={label}
      defaultValue={text}
      spellCheck={false}
      onKeyDown={onKeyDown}
      onBlur={({ target }) => {
        const typed = target.value.trim();
        onDone(isAbandoned.current || typed === "" || typed === text ? undefined : typed);
      }}
    />
  );
}
