// Driving the viewport, and reading its picture.

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { settled } from "./browser.mjs";

export const viewport = (page) => page.getByRole("region", { name: "Viewport", exact: true });

/** Until the picture shows the latest version whole. Returns the viewport's data attributes. */
export async function drawn(page) {
  await settled(page);
  await page.locator("html[data-settled=true] .viewport[data-drawn=true]").waitFor();
  const data = await viewport(page).evaluate((element) => ({ ...element.dataset }));
  return Object.fromEntries(Object.entries(data).map(([name, text]) => [name, JSON.parse(text || "null")]));
}

export async function middleOfView(page) {
  const { x, y, width, height } = await viewport(page).boundingBox();
  return [x + width / 2, y + height / 2];
}

export async function pressInView(page, key) {
  await page.mouse.move(...(await middleOfView(page)));
  await page.keyboard.press(key);
  return drawn(page);
}

/** The whole world, from above. */
export async function lookDown(page) {
  await pressInView(page, "t");
  return pressInView(page, "f");
}

/** Where a place in the world is on the page. In the top view, it needs no height. */
export async function onScreen(page, [x, y, z = 0]) {
  const camera = JSON.parse(await viewport(page).getAttribute("data-camera"));
  const [across, down] = await middleOfView(page);
  const [east, north, up] = [x, y, z].map((metres, axis) => metres - camera.target[axis]);
  if (camera.mode === "top") {
    return [across + east / camera.metresPerPixel, down - north / camera.metresPerPixel];
  }
  const [heading, tilt] = [camera.heading, camera.tilt].map((degrees) => (degrees * Math.PI) / 180);
  const ahead = east * Math.sin(heading) + north * Math.cos(heading);
  const depth = camera.distance + ahead * Math.cos(tilt) - up * Math.sin(tilt);
  const pixels = camera.distance / (depth * camera.metresPerPixel);
  return [
    across + pixels * (east * Math.cos(heading) - north * Math.sin(heading)),
    down - pixels * (ahead * Math.sin(tilt) + up * Math.cos(tilt)),
  ];
}

export async function pointAt(page, place) {
  await page.mouse.move(...(await onScreen(page, place)));
}

/** Red, green, blue and alpha for each pixel of that part of the page. */
export async function pixelsOf(page, clip) {
  const file = (await page.screenshot({ clip })).toString("base64");
  const bytes = await page.evaluate(async (text) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    return btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""));
  }, file);
  return Buffer.from(bytes, "base64");
}

/** Red, green and blue, where that place in the world is drawn. */
export async function colorAt(page, place) {
  await drawn(page);
  const [x, y] = (await onScreen(page, place)).map(Math.floor);
  return [...(await pixelsOf(page, { x, y, width: 1, height: 1 })).subarray(0, 3)];
}

/** "red", "green" or "blue" if one stands out there, and otherwise "grey". */
export async function hueAt(page, place) {
  const color = await colorAt(page, place);
  const [most, next] = [...color].sort((a, b) => b - a);
  return most - next > 40 ? ["red", "green", "blue"][color.indexOf(most)] : "grey";
}

/** Changes world.toml as another program would, and waits until the page has drawn the new world. */
export async function editOnDisk(page, folder, from, to) {
  const path = join(folder, "world.toml");
  const { frames } = await drawn(page);
  await writeFile(path, (await readFile(path, "utf8")).replace(from, to));
  await page.locator(`.viewport:not([data-frames="${frames}"])`).waitFor();
  return drawn(page);
}

/** 64 m square by default, in 16 cells, with a slope that rises to the east, and trees west of its middle. */
export function slopeWorld({ west = 0, south = 0, side = 64, density = 0.02 } = {}) {
  return `format = 1

[world]
bounds = [${west}, ${south}, ${west + side}, ${south + side}]
cell_size = ${side / 4}
spacing = ${side / 64}

[materials]
stone = { color = "#808080", mottle = 0 }

[assets]
tree = { primitive = "pyramid", size = [1, 1, 3], color = "#20a020" }

[nodes]
ground = { type = "formula", value = "(x - ${west}) / 4" }
land = { type = "terrain", height = "@ground", materials = { stone = 1 } }
seeds = { type = "scatter", surface = "@ground", density = ${density} }
low = { type = "filter", points = "@seeds", where = "z < ${side / 8}" }
trees = { type = "spawn", points = "@low", assets = { tree = 1 } }
`;
}

export const SMALL_WINDOW = { width: 1100, height: 760 };
