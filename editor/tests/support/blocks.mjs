// Worlds of blocks, and measuring what is built of them.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { openPage } from "./browser.mjs";
import { croft, makeWorld, startServer } from "./server.mjs";
import { drawn, onScreen, SMALL_WINDOW, viewport } from "./viewport.mjs";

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

/** Of the saved world's meshes, in Croft's axes. The volume and its centre are sums over tetrahedra. */
export async function measured(folder) {
  await croft("build", folder, "-o", join(folder, "../built"), "--format", "obj", "--no-cache");
  const lines = (await readFile(join(folder, "../built/meshes.obj"), "utf8"))
    .split("\n")
    .map((line) => line.split(" "));
  const vertices = lines.filter(([kind]) => kind === "v").map(([, x, y, z]) => [Number(x), -Number(z), Number(y)]);
  let [volume, moment] = [0, [0, 0, 0]];
  for (const [, ...corners] of lines.filter(([kind]) => kind === "f")) {
    const [a, b, c] = corners.map((corner) => vertices[Number.parseInt(corner, 10) - 1]);
    const part =
      a.reduce((sum, x, i) => sum + x * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]), 0) / 6;
    volume += part;
    moment = moment.map((sum, axis) => sum + (part * (a[axis] + b[axis] + c[axis])) / 4);
  }
  const ends = (pick) => [0, 1, 2].map((axis) => pick(...vertices.map((vertex) => vertex[axis])));
  return { volume, center: moment.map((sum) => sum / volume), low: ends(Math.min), high: ends(Math.max), vertices };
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

export async function pointAt(page, place) {
  await page.mouse.move(...(await onScreen(page, place)));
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
