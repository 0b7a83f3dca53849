// Which rows a scroll position stands for. Browsers limit an element's height, so a long table's is a scale model.

export const ROW_PIXELS = 22;
const MOST_PIXELS = 8_000_000;

export function scrollHeight(total: number): number {
  return Math.min(total * ROW_PIXELS, MOST_PIXELS);
}

/** Pixels of rows for each pixel that is scrolled, where `visible` pixels of rows are in sight. */
export function gearing(total: number, visible: number): number {
  const room = scrollHeight(total) - visible;
  return room > 0 ? (total * ROW_PIXELS - visible) / room : 1;
}
