import { type KeyboardEvent, type ReactElement, type ReactNode, useEffect, useRef, useState } from "react";
import { Popup } from "./Popup";
import { useDismiss } from "./useDismiss";

export interface MenuItem {
  label: string;
  /** Shown before the label. */
  mark?: ReactNode;
  note?: string;
  run: () => void;
}

interface Props {
  label: string;
  className: string;
  items: MenuItem[];
  children: ReactNode;
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
  const items = [...event.currentTarget.querySelectorAll("button")];
  if (step !== 0) {
    event.preventDefault();
    items.at((items.indexOf(event.target as HTMLButtonElement) + step) % items.length)?.focus();
  }
}

export function MenuButton({ label, className, items, children }: Props): ReactElement {
  const [open, setOpen] = useState(false);
  const box = useRef<HTMLSpanElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const close = (): void => {
    setOpen(false);
    button.current?.focus({ preventScroll: true });
  };
  useDismiss(box, open, close);
  useEffect(() => {
    if (open) {
      box.current?.querySelector<HTMLElement>("[role=menuitem]")?.focus({ preventScroll: true });
    }
  }, [open]);
  return (
    <span ref={box} className="menu-button">
      <button
        ref={button}
        type="button"
        className={className}
        aria-label={label}
        aria-haspopup="menu"
        aria-expanded={open}
        disabled={items.length === 0}
        onClick={() => setOpen(!open)}
      >
        {children}
      </button>
      {open && (
        <Popup anchor={button}>
          <div role="menu" aria-label={label} onKeyDown={moveFocus}>
            {items.map((item) => (
              <button
                key={`${item.label} ${item.note}`}
                type="button"
                role="menuitem"
                className="popup-item"
                onClick={() => {
                  close();
                  item.run();
                }}
              >
                {item.mark}
                <span>{item.label}</span> {item.note && <small>{item.note}</small>}
              </button>
            ))}
          </div>
        </Popup>
      )}
    </span>
  );
}
