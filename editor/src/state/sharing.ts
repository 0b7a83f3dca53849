function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `next`, made of the parts of `previous` that are equal, so that what has not changed need not be drawn again. */
export function shared<T>(previous: unknown, next: T): T {
  if (Array.isArray(previous) && Array.isArray(next)) {
    const items = next.map((item, index) => shared(previous[index], item));
    const same = items.length === previous.length && items.every((item, index) => item === previous[index]);
    return (same ? previous : items) as T;
  }
  if (isRecord(previous) && isRecord(next)) {
    const entries = Object.entries(next).map(([key, value]) => [key, shared(previous[key], value)] as const);
    const same =
      entries.length === Object.keys(previous).length && entries.every(([key, value]) => value === previous[key]);
    return (same ? previous : Object.fromEntries(entries)) as T;
  }
  return next;
}
