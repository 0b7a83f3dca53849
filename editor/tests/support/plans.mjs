// Drawing plans and walking.

import { settled } from "./browser.mjs";
import { middleOfView, onScreen, pointAt, viewport } from "./viewport.mjs";

/** 32 m square. */
export function planWorld(height = "x / 10", more = "") {
  return `format = 1

[world]
bounds = [0, 0, 32, 32]
cell_size = 32

[assets]
tuft = { primitive = "pyramid", size = [0.2, 0.2, 0.3], collider = "none" }
trunk = { primitive = "cylinder", size = [1, 1, 4], collider = "box" }

[nodes]
ground = { type = "formula", value = "${height}" }  # The hill
land = { type = "terrain", height = "@ground" }
${more}
`;
}

export async function dataOf(page, name) {
  return JSON.parse(await viewport(page).getAttribute(`data-${name}`));
}

/** Until the plan is that of the latest version. */
export async function planned(page) {
  await settled(page);
  await page.locator("html[data-settled=true] .viewport[data-plan=true]").waitFor();
}

export async function takeWallTool(page) {
  await page.mouse.move(...(await middleOfView(page)));
  await page.keyboard.press("l");
  await planned(page);
}

export async function chooseMode(page, name) {
  await page.getByRole("toolbar", { name: "What to draw" }).getByRole("button", { name, exact: true }).click();
}

export async function clickAt(page, place) {
  await page.mouse.click(...(await onScreen(page, place)));
  await planned(page);
}

export async function dragBetween(page, from, to) {
  await pointAt(page, from);
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, to)), { steps: 3 });
  await page.mouse.up();
  await planned(page);
}

/** From the top view, so it faces north. */
export async function walkFrom(page, place) {
  await pointAt(page, place);
  await page.keyboard.press("g");
  await page.locator(".viewport[data-standing=true]").waitFor();
}

/** Until that coordinate of the walker's place is in the range. */
export async function untilWalker(page, axis, low, high = low) {
  const isThere = ([index, least, most]) => {
    const metres = JSON.parse(document.querySelector(".viewport").dataset.walker)[index];
    return metres > least - 1e-3 && metres < most + 1e-3;
  };
  await page.waitForFunction(isThere, ["xyz".indexOf(axis), low, high], { polling: 20 });
}

/** Holds a key until the walker has stayed in one place for 40 ticks of the page's clock. Returns that place. */
export async function walkUntilStopped(page, key) {
  await page.keyboard.down(key);
  await page.evaluate(async () => {
    const { dataset } = document.querySelector(".viewport");
    for (let still = 0, last; still < 40; last ??= dataset.walker) {
      await new Promise((resolve) => setTimeout(resolve, 15));
      const [now, then] = [dataset.walker, last ?? dataset.walker].map((text) => JSON.parse(text));
      [still, last] = now.every((metres, axis) => Math.abs(metres - then[axis]) < 0.05)
        ? [still + 1, last]
        : [0, undefined];
    }
  });
  await page.keyboard.up(key);
  return dataOf(page, "walker");
}
