// The kinds of layer that can be added.

import { Blend, CircleDashed, Flower2, Footprints, Gem, type LucideIcon, Sprout, Trees } from "lucide-react";
import type { LayerKind } from "../api/tools/brushes";

export interface Kind {
  kind: LayerKind;
  icon: LucideIcon;
  doc: string;
  /** Of one that plants: its network's type, what its assets are called, and those that it starts with. */
  planting?: { type: string; noun: string; assets: string[] };
}

export const KINDS: [Kind, ...Kind[]] = [
  {
    kind: "forest",
    icon: Trees,
    doc: "Trees, with undergrowth among them. They keep off steep ground.",
    planting: { type: "forest", noun: "Trees", assets: ["spruce", "birch"] },
  },
  {
    kind: "plants",
    icon: Sprout,
    doc: "Any assets, turned and scaled at random.",
    planting: { type: "plants", noun: "Assets", assets: ["bush"] },
  },
  {
    kind: "meadow",
    icon: Flower2,
    doc: "Grass, and drifts of flowers where the sun reaches.",
    planting: { type: "meadow", noun: "Flowers", assets: ["buttercup"] },
  },
  {
    kind: "rocks",
    icon: Gem,
    doc: "A few large rocks, and many small.",
    planting: { type: "scree", noun: "Rocks", assets: ["boulder"] },
  },
  { kind: "path", icon: Footprints, doc: "Bare ground of its own colour, where nothing grows." },
  { kind: "clearing", icon: CircleDashed, doc: "Nothing grows here, and the ground stays as it is." },
  { kind: "mask", icon: Blend, doc: "Changes nothing by itself. Nodes and other layers can read it by its name." },
];
