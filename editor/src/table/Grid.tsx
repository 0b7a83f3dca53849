import { ArrowDown, ArrowUp } from "lucide-react";
import { type ReactElement, type RefObject, useEffect, useRef, useState } from "react";
import type { TablePage } from "../api/queries";
import { useWorkspace } from "../state/workspace";
import { withCommas } from "../ui/numbers";
import { gearing, ROW_PIXELS, scrollHeight } from "./scrolling";
import type { Order, Rows, Span } from "./useRows";

const HEADING_PIXELS = 26;
const SHOWN_METRES = 12;

interface Props {
  head: TablePage;
  rows: Rows;
  order: Order;
  onOrder: (order: Order) => void;
  onSpan: (span: Span) => void;
}

/** The whole of it is the cell's title. */
function shortened(text: string): string {
  const value = Number(text);
  if (!/[.e]/.test(text) || !Number.isFinite(value)) {
    return text;
  }
  return Math.abs(value) < 0.001 && value !== 0 ? value.toExponential(2) : value.toFixed(3);
}

function widthOf({ name, numeric }: TablePage["columns"][number]): number {
  return Math.max(numeric ? 80 : 148, name.length * 7 + 34);
}

function Heading({
  name,
  numeric,
  order,
  onOrder,
}: Pick<Props, "order" | "onOrder"> & TablePage["columns"][0]): ReactElement {
  const direction = order.sort !== name ? undefined : order.descending ? "descending" : "ascending";
  const next = direction === "descending" ? {} : { sort: name, descending: direction === "ascending" };
  return (
    <th aria-sort={direction} className={numeric ? "numeric" : undefined} style={{ width: widthOf({ name, numeric }) }}>
      <button type="button" className="quiet" onClick={() => onOrder(next)}>
        {name}
        {direction && (order.descending ? <ArrowDown /> : <ArrowUp />)}
      </button>
    </th>
  );
}

function useScroll(scroller: RefObject<HTMLElement | null>): { top: number; visible: number } {
  const [scroll, setScroll] = useState({ top: 0, visible: 0 });
  useEffect(() => {
    const element = scroller.current;
    if (!element) {
      return undefined;
    }
    const measure = (): void =>
      setScroll({ top: Math.max(element.scrollTop, 0), visible: Math.max(element.clientHeight - HEADING_PIXELS, 0) });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener("scroll", measure);
    return () => {
      observer.disconnect();
      element.removeEventListener("scroll", measure);
    };
  }, [scroller]);
  return scroll;
}

export function Grid({ head: { columns, total }, rows, order, onOrder, onSpan }: Props): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const { top, visible } = useScroll(scroller);
  const [picked, setPicked] = useState<number>();
  const offset = Math.min(top * gearing(total, visible), Math.max(total * ROW_PIXELS - visible, 0));
  const first = Math.floor(offset / ROW_PIXELS);
  const count = Math.min(Math.ceil(visible / ROW_PIXELS) + 1, total - first);
  useEffect(() => onSpan({ first, count }), [first, count, onSpan]);
  const reorder = (next: Order): void => {
    scroller.current?.scrollTo({ top: 0 });
    setPicked(undefined);
    onOrder(next);
  };
  const pick = (index: number): void => {
    const at = rows.row(index)?.place;
    setPicked(index);
    if (at) {
      useWorkspace.setState({ showPlace: { at, radius: SHOWN_METRES } });
    }
  };
  const numberWidth = withCommas(total).length * 7 + 20;
  const width = columns.reduce((sum, column) => sum + widthOf(column), numberWidth);
  return (
    <div ref={scroller} className="rows">
      <div style={{ height: scrollHeight(total) + HEADING_PIXELS, width, minWidth: "100%" }}>
        <div className="rows-window" style={{ height: visible + HEADING_PIXELS }}>
          <table aria-rowcount={total + 1} aria-busy={rows.stale}>
            <thead>
              <tr>
                <td style={{ width: numberWidth }} />
                {columns.map((column) => (
                  <Heading key={column.name} {...column} order={order} onOrder={reorder} />
                ))}
              </tr>
            </thead>
            <tbody style={{ translate: `0 ${-Math.round(offset % ROW_PIXELS)}px` }}>
              {Array.from({ length: count }, (_, step) => first + step).map((index) => (
                <tr
                  key={index}
                  aria-rowindex={index + 2}
                  aria-current={index === picked}
                  aria-busy={!rows.row(index)}
                  onClick={() => pick(index)}
                >
                  <th scope="row">{withCommas(index + 1)}</th>
                  {columns.map(({ name, numeric }, column) => {
                    const text = rows.row(index)?.cells[column] ?? "";
                    return (
                      <td key={name} className={numeric ? "numeric" : undefined} title={text}>
                        {numeric ? shortened(text) : text}
                      </td>
                    );
                  })}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </div>
    </div>
  );
}
