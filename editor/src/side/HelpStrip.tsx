import type { ReactElement } from "react";
import { useHelp } from "../fields/help";
import type { Spec } from "../fields/spec";
import { limitsInWords } from "../fields/typedNumber";
import { tomlOf } from "../fields/values";
import { Prose } from "../ui/Prose";

function factsOf(spec: Spec): string {
  const limits = limitsInWords(spec);
  const initial = spec.default === undefined ? spec.otherwise : `\`${tomlOf(spec.default)}\``;
  return [
    limits && `${limits} ${spec.unit ?? ""}`.trim(),
    spec.required ? "required" : initial && `left out: ${initial}`,
  ]
    .filter(Boolean)
    .join("; ");
}

export function HelpStrip(): ReactElement {
  const spec = useHelp((help) => help.spec);
  return (
    <section className="help-strip" aria-label="Help">
      {spec ? (
        <>
          <p>
            <strong>{spec.name}</strong> <Prose text={spec.doc} />
          </p>
          <p className="doc">
            <Prose text={factsOf(spec)} />
          </p>
        </>
      ) : (
        <p className="doc">Point at a setting to read about it. Drag a number to change it, or click it to type.</p>
      )}
    </section>
  );
}
