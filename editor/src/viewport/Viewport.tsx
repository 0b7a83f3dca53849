import type { ReactElement } from "react";

export function Viewport(): ReactElement {
  return <section aria-label="Viewport" />;
}
