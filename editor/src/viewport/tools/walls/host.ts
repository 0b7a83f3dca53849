// The viewport's own element, for tools that need more of it than the left button.

import { hasKeys, isTyping } from "../../../ui/shortcuts";

export function viewportHost(): HTMLElement | null {
  return document.querySelector(".viewport");
}

/** As a data attribute in JSON, for scripts that drive the page. */
export function publish(name: string, value: unknown): void {
  const data = viewportHost()?.dataset ?? {};
  if (value === undefined) {
    delete data[name];
  } else {
    data[name] = JSON.stringify(value);
  }
}

/** Hands over the viewport's plain keys before the shortcuts see them. `take` says whether it has used one. */
export function takeKeys(take: (event: KeyboardEvent) => boolean, signal: AbortSignal): void {
  const onKey = (event: KeyboardEvent): void => {
    const host = viewportHost();
    const isHere = host !== null && (hasKeys(host) || host.contains(document.pointerLockElement));
    const isInField = isTyping(event) || (event.target instanceof Element && event.target.matches("[role=slider]"));
    if (isHere && !isInField && !event.ctrlKey && !event.metaKey && !event.altKey && take(event)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  window.addEventListener("keydown", onKey, { capture: true, signal });
}
