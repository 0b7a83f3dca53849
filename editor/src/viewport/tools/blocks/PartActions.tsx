import type { ReactElement } from "react";
import { Vector3 } from "three";
import type { Parts, Reshaping } from "../../../api/tools/blocks";
import { PlainNumber } from "../../../fields/PlainNumber";
import type { Block } from "../../../state/blocks";
import { type Section, useSection } from "../../section/section";
import { reshape } from "./actions";
import { useBlockOptions } from "./options";

type Offer = [label: string, hint: string, reshaping: Reshaping];

function offersOnBlock(amount: number, section?: Section): Offer[] {
  const bevel: Offer = ["Bevel", "Cuts off all its edges", { edit: "bevel", amount }];
  if (!section) {
    return [bevel];
  }
  const through = new Vector3().setComponent(section.axis, section.at).toArray();
  const slice = {
    edit: "slice",
    through,
    normal: new Vector3().setComponent(section.axis, section.side).toArray(),
  } as const;
  return [
    bevel,
    ["Slice", "Adds edges where the section crosses it", slice],
    ["Trim", "Takes off what the section cuts away", { ...slice, keep: "back" }],
  ];
}

function offersOnParts({ vertices, edges, faces }: Parts, amount: number): Offer[] {
  const onFaces: Offer[] = [
    [
      "Extrude",
      "Draws them out on new sides, as Ctrl+drag does. A negative amount sinks them.",
      { edit: "extrude", amount },
    ],
    ["Inset", "Shrinks them inside a rim", { edit: "inset", amount }],
  ];
  const slice: Offer = ["Slice", "Adds a loop of edges across its middle", { edit: "slice" }];
  const merge: Offer = ["Merge", "Makes one vertex of them", { edit: "merge" }];
  return [
    ...(faces.length > 0 && vertices.length + edges.length === 0 ? onFaces : []),
    ["Bevel", "Cuts them off", { edit: "bevel", amount }],
    ...(edges.length === 1 && faces.length === 0 ? [slice] : []),
    ...(faces.length === 0 && vertices.length + 2 * edges.length > 1 ? [merge] : []),
  ];
}

/** The edits that suit what is selected of one block. */
export function PartActions({ block, parts }: { block: Block; parts?: Parts }): ReactElement {
  const amount = useBlockOptions((options) => options.amount);
  const section = useSection((state) => state.section);
  return (
    <div className="block-row block-edits">
      <PlainNumber label="Amount" unit="m" value={amount} onChange={(to) => useBlockOptions.setState({ amount: to })} />
      {(parts ? offersOnParts(parts, amount) : offersOnBlock(amount, section)).map(([label, hint, reshaping]) => (
        <button key={label} type="button" title={hint} onClick={() => reshape(block, reshaping)}>
          {label}
        </button>
      ))}
    </div>
  );
}
