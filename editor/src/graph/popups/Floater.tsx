import { type ReactElement, type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import type { Vec2 } from "../../api/declarations";
import { closePopup } from "../model/local";

interface Props {
  label: string;
  /** On the screen. It is moved as far as it must be to stay there. */
  at: Vec2;
  className: string;
  children: ReactNode;
}

const MARGIN = 8;

/** A card above everything, which Escape or a press elsewhere closes. */
export function Floater({ label, at: [x, y], className, children }: Props): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    if (!element) {
      return;
    }
    const panel = element.closest<HTMLElement>("[data-keys]");
    element.showModal();
    element.style.left = `${Math.max(Math.min(x, innerWidth - element.offsetWidth - MARGIN), MARGIN)}px`;
    element.style.top = `${Math.max(Math.min(y, innerHeight - element.offsetHeight - MARGIN), MARGIN)}px`;
    return () => {
      element.close();
      panel?.focus();
    };
  }, [x, y]);
  useEffect(() => {
    // A press on the backdrop has the dialog itself for its target.
    const onPress = (event: PointerEvent): void => {
      if (event.target === dialog.current) {
        closePopup();
      }
    };
    window.addEventListener("pointerdown", onPress);
    return () => window.removeEventListener("pointerdown", onPress);
  }, []);
  return (
    <dialog ref={dialog} className="floating graph-floater" aria-label={label} onCancel={closePopup}>
      <div className={className}>{children}</div>
    </dialog>
  );
}
