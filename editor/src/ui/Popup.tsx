import { type ReactElement, type ReactNode, type RefObject, useLayoutEffect, useRef } from "react";

const MARGIN = 6;

interface Props {
  anchor: RefObject<HTMLElement | null>;
  children: ReactNode;
}

/** Floats below its anchor, or above if there is no room, and is not clipped by the pane that it is in. */
export function Popup({ anchor, children }: Props): ReactElement {
  const popup = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    let frame = 0;
    // No event tells of all that can move the anchor.
    const place = (): void => {
      frame = requestAnimationFrame(place);
      if (popup.current && anchor.current) {
        const { style, offsetWidth, offsetHeight } = popup.current;
        const { left, top, bottom } = anchor.current.getBoundingClientRect();
        const fits = bottom + offsetHeight + MARGIN < innerHeight;
        style.left = `${Math.min(left, innerWidth - offsetWidth - MARGIN)}px`;
        style.top = `${fits ? bottom + 3 : Math.max(top - offsetHeight - 3, MARGIN)}px`;
      }
    };
    place();
    return () => cancelAnimationFrame(frame);
  });
  return (
    <div ref={popup} className="floating popup">
      {children}
    </div>
  );
}
