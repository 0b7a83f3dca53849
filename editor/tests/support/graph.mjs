// Steps in the graph panel, by mouse and keyboard. Nodes go by their names, and pins by their labels.

import { settled } from "./browser.mjs";

export const graphPanel = (page) => page.getByRole("region", { name: "Graph", exact: true });
export const canvas = (page) => graphPanel(page).getByRole("application", { name: "Canvas" });
export const node = (page, name) => canvas(page).getByRole("group", { name: `Node ${name}`, exact: true });

export function input(page, name, label) {
  return node(page, name).getByRole("img", { name: `Input ${label}`, exact: true });
}

/** By default, its first. */
export function output(page, name, label) {
  const wanted = label ? { name: `Output ${label}`, exact: true } : { name: /^Output / };
  return node(page, name).getByRole("img", wanted).first();
}

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** A place on the screen, from shares of the canvas's width and height. */
export async function placeOnCanvas(page, [across, down]) {
  const { x, y, width, height } = await canvas(page).boundingBox();
  return [x + across * width, y + down * height];
}

/** Leaves the button down. */
export async function pull(page, from, to, button = "left") {
  await page.mouse.move(...from);
  await page.mouse.down({ button });
  await page.mouse.move(from[0] + 5, from[1]);
  await page.mouse.move(...to, { steps: 2 });
}

export async function drag(page, from, to, button = "left") {
  await pull(page, from, to, button);
  await page.mouse.up({ button });
  await settled(page);
}

/** Presses a key with the pointer over the graph. */
export async function press(page, key, place = [0.5, 0.05]) {
  await page.mouse.move(...(await placeOnCanvas(page, place)));
  await graphPanel(page).focus();
  await page.keyboard.press(key);
  await settled(page);
}

/** Selects nothing, and shows all. */
export async function frameAll(page) {
  await page.mouse.click(...(await placeOnCanvas(page, [0.003, 0.01])));
  await press(page, "f");
}

const selected = (page) => canvas(page).locator(".react-flow__node.selected");

/** Of those that are in view. */
export async function selectedNames(page) {
  return (await selected(page).locator(".graph-name").allTextContents()).sort();
}

export async function selectNode(page, ...names) {
  await frameAll(page);
  for (const [index, name] of names.entries()) {
    const { width } = await node(page, name).boundingBox();
    await node(page, name).click({ position: { x: width / 2, y: 4 }, modifiers: index > 0 ? ["Shift"] : [] });
  }
  await settled(page);
}

export async function renameSelected(page, name) {
  await press(page, "F2");
  await page.getByRole("textbox", { name: "Node name" }).waitFor();
  await page.keyboard.type(name);
  await page.keyboard.press("Enter");
  await node(page, name).waitFor();
  await settled(page);
}

/** In the open search. Returns the new node's name. */
export async function chooseType(page, type) {
  const before = await selectedNames(page);
  await page.getByRole("dialog", { name: "Add node" }).waitFor();
  await page.keyboard.type(type);
  await page.getByRole("option", { name: type, exact: true, selected: true }).waitFor();
  await page.keyboard.press("Enter");
  let made = selected(page);
  for (const name of before) {
    made = made.filter({ hasNot: page.getByRole("group", { name: `Node ${name}`, exact: true }) });
  }
  const name = await made.locator(".graph-name").textContent();
  await settled(page);
  return name;
}

/** It is left selected. `place` is as for `placeOnCanvas`. Returns its name. */
export async function addNode(page, type, { name, place = [0.5, 0.4] } = {}) {
  await press(page, "Tab", place);
  const given = await chooseType(page, type);
  if (name && name !== given) {
    await renameSelected(page, name);
  }
  return name ?? given;
}

/** `from` is a node, or [node, output]. `to` is [node, input], or a node for its first free input that fits. */
export async function wire(page, from, to) {
  await frameAll(page);
  const start = await middleOf(output(page, ...[from].flat()));
  if (Array.isArray(to)) {
    await drag(page, start, await middleOf(input(page, ...to)));
  } else {
    const { x, y, width } = await node(page, to).boundingBox();
    await drag(page, start, [x + width / 2, y + 4]);
  }
}
