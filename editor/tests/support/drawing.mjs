// Drawing and dragging in the viewport's top view, by places in the world.

import { settled } from "./browser.mjs";
import { lookDown, onScreen } from "./viewport.mjs";

export async function openSimpleFromAbove(page) {
  await page.getByRole("button", { name: "Simple" }).click();
  await lookDown(page);
}

/** Until the curve tool has sent all that it was to, and shows the latest version. */
export async function listed(page) {
  await settled(page);
  await page.locator("html[data-settled=true] .curve-panel[aria-busy=false]").waitFor();
}

export async function clickAt(page, ...places) {
  for (const place of places) {
    await page.mouse.click(...(await onScreen(page, place)));
  }
}

/** `from` is a place, or a locator. `beforeRelease` is called with the button still down. */
export async function dragBetween(page, from, to, beforeRelease) {
  if (Array.isArray(from)) {
    await listed(page);
    await page.mouse.move(...(await onScreen(page, from)));
  } else {
    await from.hover();
  }
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, to)), { steps: 3 });
  await beforeRelease?.();
  await page.mouse.up();
}
