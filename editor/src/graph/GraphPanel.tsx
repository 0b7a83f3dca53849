import type { ReactElement } from "react";

export function GraphPanel(): ReactElement {
  return <section aria-label="GraphPanel" />;
}
