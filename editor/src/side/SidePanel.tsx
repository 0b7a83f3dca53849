import type { ReactElement } from "react";
import { Inspector } from "../inspector/Inspector";

export function SidePanel(): ReactElement {
  return <Inspector />;
}
