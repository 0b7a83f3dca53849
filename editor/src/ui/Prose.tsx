import { createElement, Fragment, type ReactElement } from "react";

/** Text, with what stands in backquotes set as code. */
export function Prose({ text }: { text: string }): ReactElement {
  const parts = text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? createElement("code", null, part) : part));
  return createElement(Fragment, null, ...parts);
}
