// What is offered while typing.

import type { Graph } from "../api/outline";

export interface Completion {
  /** Where the text that an option replaces begins. It ends at the caret. */
  from: number;
  options: { text: string; note?: string }[];
  /** Whether what is typed cannot stand, so that Enter takes the first option. */
  firm?: boolean;
}

export type Completer = (beforeCaret: string) => Completion | undefined;

const FUNCTIONS = `if(test,a,b) random(low,high) min(a,b) max(a,b) clamp(v,low,high) lerp(a,b,t) smoothstep(low,high,v)
  abs(v) sign(v) floor(v) ceil(v) round(v) sqrt(v) pow(a,b) exp(v) log(v) sin(v) cos(v) tan(v) asin(v) acos(v) atan(v)
  atan2(y,x) radians(v) degrees(v) vector(x,y,z) dot(a,b) cross(a,b) length(v) normalize(v) angles(x,y,z) inverse(r)`
  .split(/\s+/)
  .map((call) => ({ text: call.slice(0, call.indexOf("(") + 1), note: call.slice(call.indexOf("(") + 1, -1) }))
  .map(({ text, note }) => ({ text, note: note.replaceAll(",", ", ") }));

/** What an expression can read. */
const READ_KINDS = ["raster", "table"];

function spelt(name: string): string {
  return /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) ? name : `\`${name}\``;
}

function optionsFor(word: string, graph: Graph, inExpression: boolean): Completion["options"] {
  if (word.startsWith("$")) {
    return graph.parameters.map(({ name }) => ({ text: `$${spelt(name)}`, note: "parameter" }));
  }
  if (!word.startsWith("@")) {
    return FUNCTIONS;
  }
  return graph.nodes
    .filter(({ role }) => role !== "output")
    .filter(
      ({ outputs }) =>
        !inExpression || outputs.some(({ carries }) => carries.some((kind) => READ_KINDS.includes(kind))),
    )
    .flatMap(({ name, type, role, outputs }) =>
      word.includes(".")
        ? outputs.map((output) => ({ text: `@${spelt(name)}.${output.name}`, note: output.carries.join(", ") }))
        : [{ text: `@${spelt(name)}`, note: type || role }],
    );
}

/** `@nodes` and `$parameters`, and in an expression also functions. */
export function namesIn(graph: Graph | undefined, inExpression = true): Completer {
  return (text) => {
    const word = /([@$][\p{L}\p{N}_.]*|\p{L}[\p{L}\p{N}_]+)$/u.exec(text)?.[0];
    const isName = word !== undefined && /^[@$]/.test(word);
    if (!graph || !word || !(isName || inExpression)) {
      return undefined;
    }
    const options = optionsFor(word, graph, inExpression).filter((option) =>
      option.text.replaceAll("`", "").startsWith(word),
    );
    const firm = isName && !options.some((option) => option.text === word);
    return { from: text.length - word.length, options: options.filter((option) => option.text !== word), firm };
  };
}

/** Those of the texts that hold what is typed. */
export function among(texts: string[]): Completer {
  return (typed) => ({
    from: 0,
    options: texts
      .filter((text) => text !== typed && text.toLowerCase().includes(typed.toLowerCase()))
      .map((text) => ({ text })),
  });
}
