import { type PointerEvent, type ReactElement, useRef } from "react";
import type { BuildReport, CellMap } from "../api/builds";
import type { Region, Vec2 } from "../api/declarations";

interface Props {
  map: CellMap;
  queue: BuildReport["queue"];
  region?: Region;
  onChoose: (region: Region) => void;
}

const STATES = [
  ["f", "fresh"],
  ["s", "stale"],
  ["x", "failed"],
] as const;
const MOST_RULED = 128;

/** In squares, from the north-west. */
function pathOf({ columns, rows, states }: CellMap, letter: string): string {
  const runs: string[] = [];
  for (let row = 0; row < rows; row += 1) {
    for (const run of states.slice(row * columns, (row + 1) * columns).matchAll(new RegExp(`${letter}+`, "g"))) {
      runs.push(`M${run.index} ${rows - 1 - row}h${run[0].length}v1H${run.index}z`);
    }
  }
  return runs.join("");
}

function rulingOf({ columns, rows }: CellMap): string {
  const lines = (count: number, line: (at: number) => string): string =>
    Math.max(columns, rows) > MOST_RULED ? "" : Array.from({ length: count }, (_, at) => line(at)).join("");
  return lines(columns, (at) => `M${at} 0V${rows}`) + lines(rows, (at) => `M0 ${at}H${columns}`);
}

function outlineOf({ cell_size: size, first_cell: [i, j], rows }: CellMap, [west, south, east, north]: Region): string {
  return `M${west / size - i} ${rows + j - south / size}H${east / size - i}V${rows + j - north / size}H${west / size - i}z`;
}

function squareAt({ columns, rows, first_cell: [i, j] }: CellMap, event: PointerEvent<SVGSVGElement>): Vec2 {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    event.currentTarget.getScreenCTM()?.inverse(),
  );
  const within = (place: number, count: number): number => Math.max(0, Math.min(count - 1, Math.floor(place)));
  return [i + within(x, columns), j + within(rows - y, rows)];
}

/** North is up. A drag chooses whole squares. */
export function FreshnessMap({ map, queue, region, onChoose }: Props): ReactElement {
  const start = useRef<Vec2>([0, 0]);
  const choose = (event: PointerEvent<SVGSVGElement>): void => {
    const [[i, j], [k, l], size] = [start.current, squareAt(map, event), map.cell_size];
    onChoose([Math.min(i, k) * size, Math.min(j, l) * size, (Math.max(i, k) + 1) * size, (Math.max(j, l) + 1) * size]);
  };
  const press = (event: PointerEvent<SVGSVGElement>): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    start.current = squareAt(map, event);
    choose(event);
  };
  return (
    <figure className="freshness">
      <svg
        role="img"
        aria-label="Map"
        viewBox={`0 0 ${map.columns} ${map.rows}`}
        onPointerDown={press}
        onPointerMove={(event) => event.buttons === 1 && choose(event)}
      >
        {STATES.map(([letter, name]) => (
          <path key={name} className={name} d={pathOf(map, letter)} />
        ))}
        <path className="ruling" d={rulingOf(map)} />
        <path className="waiting" d={queue.map((one) => outlineOf(map, one.region)).join("")} />
        {region && <path className="chosen" d={outlineOf(map, region)} />}
      </svg>
      <figcaption>
        {STATES.map(([letter, name]) => (
          <span key={name} className={name}>
            {(map.states.split(letter).length - 1).toLocaleString("en")} {name}
          </span>
        ))}
        cells of {map.cell_size} m
      </figcaption>
    </figure>
  );
}
