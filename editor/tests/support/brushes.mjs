// Strokes, and what a saved world builds to.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { settled } from "./browser.mjs";
import { croft } from "./server.mjs";
import { onScreen } from "./viewport.mjs";

export const BARE = "format = 1\n\n[world]\nbounds = [0, 0, 96, 96]\ncell_size = 48\nspacing = 2\n";

export async function instancesOf(folder) {
  const out = join(folder, "../out");
  await croft("build", folder, "-o", out, "--format", "csv", "--no-cache");
  const rows = (await readFile(join(out, "instances.csv"), "utf8")).trim().split(/\r?\n/).slice(1);
  return rows.map((row) => row.split(",")).map(([id, asset, x, y, z]) => ({ id, asset, x: +x, y: +y, z: +z }));
}

/** A function of x and y, for the places of the raster's samples. */
export async function rasterOf(folder, node) {
  const rows = (await croft("inspect", folder, "--node", node, "--csv", "--no-cache")).trim().split(/\r?\n/);
  const values = new Map(rows.map((row) => row.split(",")).map(([x, y, value]) => [`${+x} ${+y}`, +value]));
  return (x, y) => values.get(`${x} ${y}`);
}

/** Presses at the first place, and moves to each of the others in one leap. */
export async function beginStroke(page, ...places) {
  for (const [index, place] of places.entries()) {
    await page.mouse.move(...(await onScreen(page, place)));
    if (index === 0) {
      await page.mouse.down();
    }
  }
}

export async function stroke(page, ...places) {
  await beginStroke(page, ...places);
  await page.mouse.up();
  await settled(page);
}

export async function dial(page, label, value) {
  await page.getByRole("slider", { name: label, exact: true }).click();
  await page.keyboard.type(String(value));
  await page.keyboard.press("Enter");
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}
