// Numbers as they are shown.

export function withCommas(count: number): string {
  return count.toLocaleString("en");
}

/** "950", "12K", "1.7M". */
export function compact(count: number): string {
  return count.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
}

/** To about four digits. */
export function rounded(value: number): string {
  return String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));
}

export function duration(seconds: number): string {
  const milliseconds = seconds * 1000;
  if (milliseconds < 0.1) {
    return "<0.1 ms";
  }
  return seconds >= 1 ? `${seconds.toFixed(1)} s` : `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}

/** "1 row", "1,200 rows". */
export function counted(count: number, noun: string): string {
  return `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;
}
