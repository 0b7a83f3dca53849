// What the panels of both brushes are made of.

import "./brushes.css";
import { TriangleAlert } from "lucide-react";
import { type ReactElement, type ReactNode, useRef } from "react";
import type { Value } from "../../../api/declarations";
import type { Binding } from "../../../fields/binding";
import { Slider } from "../../../fields/Slider";
import { clamp } from "../../../fields/scale";
import type { Spec } from "../../../fields/spec";
import { useServer } from "../../../state/server";
import { useShortcuts } from "../../../ui/shortcuts";
import { RADII, type Tip, useStroke } from "./settings";

const SIZE_STEP = 1.25;

export const SHARE: Spec = { name: "", doc: "", kind: "number", min: 0, max: 1 };
const SIZE: Spec = { name: "", doc: "", kind: "number", default: 4, unit: "m", ...RADII };

export function Row({ label, hint, children }: { label: string; hint?: string; children: ReactNode }): ReactElement {
  return (
    <div className="brush-row">
      <span title={hint}>{label}</span>
      {children}
    </div>
  );
}

interface DialProps {
  label: string;
  hint: string;
  spec: Spec;
  value: number;
  onChange: (value: number) => void;
}

export function Dial({ label, hint, spec, value, onChange }: DialProps): ReactElement {
  const before = useRef<number>(undefined);
  const put = (given: Value | undefined): boolean => {
    if (typeof given === "number") {
      onChange(clamp(spec.kind === "integer" ? Math.round(given) : given, spec.min ?? 0, spec.max ?? 1));
    }
    return typeof given === "number";
  };
  const binding: Binding = {
    value,
    set: async (given) => put(given),
    drag: (given) => {
      before.current ??= value;
      put(given);
    },
    end: () => {
      before.current = undefined;
    },
    cancel: () => {
      put(before.current);
      binding.end();
    },
  };
  return (
    <Row label={label} hint={hint}>
      <Slider label={label} spec={spec} binding={binding} />
    </Row>
  );
}

interface TipProps {
  tip: Tip;
  /** It has only a size. */
  hard?: boolean;
  onChange: (change: Partial<Tip>) => void;
}

export function TipDials({ tip, hard, onChange }: TipProps): ReactElement {
  const resize = (factor: number) => (): void =>
    onChange({ radius: clamp(Number((tip.radius * factor).toPrecision(2)), RADII.min, RADII.max) });
  // On many keyboards the brackets are typed with AltGr or Option.
  useShortcuts("Brushes", [
    { keys: ["[", "Alt+[", "Ctrl+Alt+["], label: "A smaller brush", run: resize(1 / SIZE_STEP) },
    { keys: ["]", "Alt+]", "Ctrl+Alt+]"], label: "A larger brush", run: resize(SIZE_STEP) },
  ]);
  const dial = (key: keyof Tip, label: string, hint: string, spec = SHARE): ReactElement => (
    <Dial label={label} hint={hint} spec={spec} value={tip[key]} onChange={(value) => onChange({ [key]: value })} />
  );
  return (
    <>
      {dial("radius", "Size", "The brush's radius. [ and ] change it too.", SIZE)}
      {!hard && dial("strength", "Strength", "How much each dab does")}
      {!hard && dial("falloff", "Falloff", "The outer share of the radius, over which it fades")}
    </>
  );
}

export function Warning({ children }: { children: ReactNode }): ReactElement {
  return (
    <p className="brush-warning" role="status">
      <TriangleAlert />
      <span>{children}</span>
    </p>
  );
}

/** Those of the last stroke, and that of a brush which can fall between the samples. */
export function Warnings({ radius }: { radius: number }): ReactElement {
  const warnings = useStroke((stroke) => stroke.warnings);
  const spacing = useServer(({ state }) => state?.outline?.settings.find(({ key }) => key === "spacing")?.value ?? 1);
  const isFine = typeof spacing === "number" && radius < spacing;
  return (
    <>
      {isFine && <Warning>The world's samples are {spacing} m apart, so a brush this small leaves gaps.</Warning>}
      {warnings.map((text) => (
        <Warning key={text}>{text}</Warning>
      ))}
    </>
  );
}
