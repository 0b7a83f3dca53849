// The side panel's tabs, in their order.

import {
  Boxes,
  Globe,
  Hand,
  Layers,
  ListTree,
  type LucideIcon,
  Palette,
  Settings2,
  Shapes,
  SlidersHorizontal,
  Trees,
} from "lucide-react";
import type { ReactNode } from "react";
import type { Graph, Outline } from "../api/outline";
import { Inspector } from "../inspector/Inspector";
import { LayerList } from "../layers/LayerList";
import { Outliner } from "../outliner/Outliner";
import { PaletteTab } from "../palette/PaletteTab";
import { Assemblies } from "../viewport/tools/instances/Assemblies";
import { HandEdits } from "../viewport/tools/instances/HandEdits";
import { Assets } from "./Assets";
import { Materials } from "./Materials";
import { Parameters } from "./Parameters";
import { WorldSettings } from "./WorldSettings";

export interface TabProps {
  outline: Outline;
  /** The one that is open. */
  graph: Graph;
  simple: boolean;
}

export interface Tab {
  name: string;
  icon: LucideIcon;
  /** Whether the simple mode has it too. */
  simple?: boolean;
  content: (props: TabProps) => ReactNode;
}

export const TABS: Tab[] = [
  { name: "Node", icon: Settings2, content: ({ graph, outline }) => <Inspector graph={graph} outline={outline} /> },
  {
    name: "Parameters",
    icon: SlidersHorizontal,
    simple: true,
    content: ({ graph, simple }) => <Parameters key={graph.name} graph={graph} friendly={simple} />,
  },
  {
    name: "Layers",
    icon: Layers,
    simple: true,
    content: ({ outline }) => outline.graphs[0] && <LayerList graph={outline.graphs[0]} outline={outline} />,
  },
  { name: "Outliner", icon: ListTree, simple: true, content: () => <Outliner /> },
  { name: "Palette", icon: Shapes, simple: true, content: ({ outline }) => <PaletteTab outline={outline} /> },
  { name: "World", icon: Globe, content: ({ outline }) => <WorldSettings outline={outline} /> },
  { name: "Assets", icon: Trees, simple: true, content: ({ outline }) => <Assets outline={outline} /> },
  { name: "Assemblies", icon: Boxes, simple: true, content: () => <Assemblies /> },
  { name: "Edits", icon: Hand, simple: true, content: () => <HandEdits /> },
  { name: "Materials", icon: Palette, content: ({ outline }) => <Materials outline={outline} /> },
];
