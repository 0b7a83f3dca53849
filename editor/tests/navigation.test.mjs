import assert from "node:assert/strict";
import test from "node:test";
import { openEditor } from "./support/browser.mjs";
import { colorAt, drawn, lookDown, SMALL_WINDOW, slopeWorld } from "./support/viewport.mjs";

test("the navigation mesh is shown over the ground", async (t) => {
  const { page } = await openEditor(t, slopeWorld(), SMALL_WINDOW);
  await lookDown(page);
  const plain = await colorAt(page, [52, 27]);
  await page.getByRole("button", { name: "View settings" }).click();
  await page.getByLabel("Navigation mesh").check();
  await page.getByRole("button", { name: "View settings" }).click();
  await page.locator('.viewport[data-walkable]:not([data-walkable="0"])').waitFor();
  await drawn(page);
  assert.ok((await colorAt(page, [52, 27]))[2] > plain[2] + 30, "it is blue");
});
