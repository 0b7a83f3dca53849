import { type RefObject, useEffect } from "react";

/** While `open`, a press outside the element or Escape calls `close`. */
export function useDismiss(element: RefObject<HTMLElement | null>, open: boolean, close: () => void): void {
  useEffect(() => {
    if (!open) {
      return undefined;
    }
    const stop = new AbortController();
    const options = { capture: true, signal: stop.signal };
    const onPress = ({ target }: PointerEvent): void => {
      if (!(target instanceof Node && element.current?.contains(target))) {
        close();
      }
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key === "Escape") {
        event.preventDefault();
        close();
      }
    };
    window.addEventListener("pointerdown", onPress, options);
    window.addEventListener("keydown", onKey, options);
    return () => stop.abort();
  }, [element, open, close]);
}
