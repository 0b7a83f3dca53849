// Making strokes.

import { settled } from "./browser.mjs";
import { onScreen, viewport } from "./viewport.mjs";

export const BARE = "format = 1\n\n[world]\nbounds = [0, 0, 96, 96]\ncell_size = 48\nspacing = 2\n";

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

export async function addLayer(page, kind, ...assets) {
  await button(viewport(page), "Add a layer").click();
  for (const name of [kind, ...assets, "Add and paint"]) {
    await button(page.getByRole("dialog"), name).click();
  }
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await settled(page);
}
