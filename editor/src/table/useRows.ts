// The pages of a table that are in sight, fetched one at a time.

import { useEffect, useMemo, useState } from "react";
import { ask, currentView, reasonFor, Superseded } from "../api/client";
import type { Vec2, Vec3 } from "../api/declarations";
import type { Queries, TablePage } from "../api/queries";
import { useServer } from "../state/server";

export interface Order {
  sort?: string;
  descending?: boolean;
}

export interface Span {
  first: number;
  count: number;
}

export interface Rows {
  /** The latest page, for its columns and total. */
  head?: TablePage;
  problem?: string;
  /** Whether what is shown is still that of another version or order. */
  stale: boolean;
  row: (index: number) => { cells: string[]; place?: Vec3 } | undefined;
}

const PAGE_ROWS = 128;
const KEPT_PAGES = 24;
const RETRY_MILLISECONDS = 100;

type Listing = Omit<Queries["table"][0], "first" | "count">;

interface Held {
  listing?: Listing;
  pages: ReadonlyMap<number, TablePage>;
  head?: TablePage;
  problem?: string;
}

async function fetchPage(listing: Listing, index: number, signal: AbortSignal): Promise<TablePage> {
  for (;;) {
    try {
      return await ask("table", { ...listing, first: index * PAGE_ROWS, count: PAGE_ROWS }, signal);
    } catch (error) {
      if (!(error instanceof Superseded)) {
        throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }
}

function withPage(held: Held, listing: Listing, index: number, page: TablePage): Held {
  const kept = held.listing === listing ? [...held.pages].slice(-KEPT_PAGES) : [];
  return { listing, head: page, pages: new Map(kept).set(index, page) };
}

function missingPage(held: Held, listing: Listing, { first, count }: Span): number | undefined {
  const start = Math.floor(first / PAGE_ROWS);
  if (held.listing !== listing) {
    return start;
  }
  const end = Math.min(first + count, held.head?.total ?? 0);
  for (let index = start; index * PAGE_ROWS < end; ++index) {
    if (!held.pages.has(index)) {
      return index;
    }
  }
  return undefined;
}

export function useRows(wire: string, item: string | undefined, order: Order, span: Span): Rows {
  const version = useServer(({ state, connection }) => (connection === "open" ? state?.version : undefined));
  // The place is fixed for a listing, so that its pages belong together while the camera moves.
  const listing = useMemo((): Listing | undefined => {
    const near = (currentView().focus?.slice(0, 2) ?? [0, 0]) as Vec2;
    return version === undefined ? undefined : { wire, item, near, ...order };
  }, [wire, item, order, version]);
  const [held, setHeld] = useState<Held>({ pages: new Map() });
  const wanted = listing && missingPage(held, listing, span);
  useEffect(() => {
    if (!listing || wanted === undefined) {
      return undefined;
    }
    const stop = new AbortController();
    fetchPage(listing, wanted, stop.signal).then(
      (page) => stop.signal.aborted || setHeld((before) => withPage(before, listing, wanted, page)),
      (error) => {
        const problem = reasonFor(error);
        return stop.signal.aborted || setHeld({ listing, pages: new Map(), problem });
      },
    );
    return () => stop.abort();
  }, [listing, wanted]);
  const row: Rows["row"] = (index) => {
    const page = held.pages.get(Math.floor(index / PAGE_ROWS));
    const cells = page?.rows[index % PAGE_ROWS];
    return cells && { cells, place: page.places?.[index % PAGE_ROWS] };
  };
  return { head: held.head, problem: held.problem, stale: wanted !== undefined && held.listing !== listing, row };
}
