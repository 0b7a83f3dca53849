import type { ReactElement } from "react";
import type { NodeResult } from "../../api/messages";
import { useServer } from "../../state/server";
import { scopeOf, useWorkspace } from "../../state/workspace";
import { compact, duration, rounded, withCommas } from "../../ui/numbers";
import type { Card } from "../model/card";
import { Thumbnail } from "./Thumbnail";

const COUNTED = {
  points: ["point", "points"],
  raster: ["sample", "samples"],
  table: ["row", "rows"],
  curves: ["curve", "curves"],
  meshes: ["mesh", "meshes"],
} as const;

function Count({ result: { kind, count } }: { result: NodeResult }): ReactElement {
  const noun = COUNTED[kind][count === 1 ? 0 : 1];
  return (
    <span className={count === 0 ? "graph-count none" : "graph-count"} title={`${withCommas(count)} ${noun}`}>
      {count < 10_000 ? withCommas(count) : compact(count)} {noun}
    </span>
  );
}

/** Which says more about a raster than the number of its samples. */
function Range({ node }: { node: string }): ReactElement {
  const path = useWorkspace(scopeOf) + node;
  const range = useServer(({ thumbnails }) => {
    const thumbnail = thumbnails.get(path);
    const short = (value: number): string => rounded(Number(value.toFixed(Math.abs(value) < 10 ? 2 : 0)));
    return thumbnail && `${short(thumbnail.low)} to ${short(thumbnail.high)}`;
  });
  return <span className="graph-count">{range}</span>;
}

export function CardFoot({ card, result }: { card: Card; result?: NodeResult }): ReactElement {
  const carries = card.outputs[0]?.carries ?? [];
  const isRaster = result ? result.kind === "raster" : carries.length === 1 && carries[0] === "raster";
  return (
    <div className="graph-foot">
      <div className="graph-summary" title={card.summary}>
        {card.summary}
      </div>
      <div className="graph-figures">
        {isRaster ? <Range node={card.id} /> : result && <Count result={result} />}
        {result && <span>{duration(result.seconds)}</span>}
      </div>
      {isRaster && <Thumbnail node={card.id} />}
    </div>
  );
}
