import { Box, Cone, Cylinder, createLucideIcon, Globe, type LucideIcon, TriangleRight } from "lucide-react";
import type { BlockShape } from "../../../api/tools/blocks";

const Stairs = createLucideIcon("stairs", [["path", { d: "M3 21v-6h6V9h6V3h6v18z", key: "outline" }]]);
const Arch = createLucideIcon("arch", [["path", { d: "M3 21V3h18v18h-5v-8a4 4 0 0 0-8 0v8z", key: "outline" }]]);

export const SHAPES: { shape: BlockShape; label: string; key: string; icon: LucideIcon; isRound?: boolean }[] = [
  { shape: "box", label: "Box", key: "4", icon: Box },
  { shape: "cylinder", label: "Cylinder", key: "5", icon: Cylinder, isRound: true },
  { shape: "cone", label: "Cone", key: "6", icon: Cone, isRound: true },
  { shape: "sphere", label: "Sphere", key: "7", icon: Globe, isRound: true },
  { shape: "ramp", label: "Ramp", key: "8", icon: TriangleRight },
  { shape: "stairs", label: "Stairs", key: "9", icon: Stairs },
  { shape: "arch", label: "Arch", key: "0", icon: Arch, isRound: true },
];
