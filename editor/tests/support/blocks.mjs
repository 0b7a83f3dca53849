// Worlds of blocks, and measuring what is built of them.

import assert from "node:assert/strict";
import { openPage } from "./browser.mjs";
import { measured } from "./built.mjs";
import { makeWorld, startServer } from "./server.mjs";
import { drawn, onScreen, pointAt, SMALL_WINDOW, viewport } from "./viewport.mjs";

export const BARE_WORLD = "format = 1\n\n[world]\nbounds = [-32, -32, 32, 32]\ncell_size = 64\n";

/** Between two corners, with its pivot at the world's origin. `more` are further lines of its table. */
export function boxText(name, [west, south, low], [east, north, high], more = "") {
  const ring = (z) =>
    `[${west}, ${south}, ${z}], [${east}, ${south}, ${z}], [${east}, ${north}, ${z}], [${west}, ${north}, ${z}]`;
  return `[blocks.${JSON.stringify(name)}]
${more}
vertices = [${ring(low)}, ${ring(high)}]
faces = [[0, 3, 2, 1], [4, 5, 6, 7], [0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], [3, 0, 4, 7]]
`;
}

export function blockWorld(...tables) {
  return {
    "world.toml": `${BARE_WORLD}\n[nodes]\ngreybox = { type = "blocks" }\nbuilt = { type = "output_mesh", meshes = "@greybox" }\n`,
    "blocks/main.toml": `format = 1\n\n[materials]\nred = { color = "#e01010", grid = false }\nblue = { color = "#1010e0", grid = false }\n\n${tables.join("\n")}`,
  };
}

/** `expected` has some of the numbers, or lists of them, that `measured` gives. */
export async function assertBuilt(folder, expected) {
  const found = await measured(folder);
  for (const [key, value] of Object.entries(expected)) {
    const isNear = [value].flat().every((part, index) => Math.abs(part - [found[key]].flat()[index]) < 1e-4);
    assert.ok(isNear, `${key} is ${found[key]}, not ${value}`);
  }
  return found;
}

/** In the simple mode, with no shadows, from the south-south-west. */
export async function openBlockWorld(test, files) {
  const folder = await makeWorld(test, files);
  const page = await openPage(test, (await startServer(test, folder)).address, SMALL_WINDOW);
  await page.evaluate(() => {
    localStorage.setItem("croft.mode", "simple");
    localStorage.setItem("croft.view", JSON.stringify({ state: { shadows: false }, version: 0 }));
    const pose = { mode: "orbit", target: [3, 0, 1.5], heading: 20, tilt: 30, distance: 24 };
    sessionStorage.setItem("croft.camera.world", JSON.stringify(pose));
  });
  page.setDefaultTimeout(15000);
  await page.reload();
  await drawn(page);
  return { folder, page };
}

export async function clickAt(page, place) {
  await page.mouse.click(...(await onScreen(page, place)));
}

/** Through those places, with the button still down at the end. */
export async function pullThrough(page, first, ...places) {
  await pointAt(page, first);
  await page.mouse.down();
  for (const place of places) {
    await pointAt(page, place);
  }
}

export const blockPanel = (page) => page.getByRole("region", { name: "Block tool" });

/** Until the selected block is drawn with those lengths along its axes. */
export async function dimensionsAre(page, ...lengths) {
  for (const [index, metres] of lengths.entries()) {
    const label = viewport(page).getByRole("status", { name: "Dimension" }).nth(index);
    await label.filter({ hasText: new RegExp(`^${metres} m$`) }).waitFor();
  }
  await drawn(page);
}
