import assert from "node:assert/strict";
import { test } from "node:test";
import { openEditor, settled } from "./support/browser.mjs";
import { graphPanel } from "./support/graph.mjs";
import { GROVE } from "./support/grove.mjs";
import {
  addAsset,
  control,
  openTab,
  press,
  savedText,
  setField,
  shownDigest,
  sidePanel,
} from "./support/inspector.mjs";
import { built } from "./support/server.mjs";

test("the simple mode tunes parameters and layers, and is remembered", async (t) => {
  const world = `${GROVE}
[nodes.planting]
type = "plants"
ground = "@ground"
layers = "mask"

[[layers]]
name = "low_bushes"
doc = "Along the valley"
mask = 1
settings = { assets = "pine" }
`;
  const { page, folder } = await openEditor(t, world);
  const canvas = await page.locator(".upper canvas").first().elementHandle();
  await page.getByRole("button", { name: "Simple", exact: true }).click();
  await graphPanel(page).waitFor({ state: "detached" });
  assert.ok(await canvas.evaluate((element) => element.isConnected));
  await setField(page, "Relief", 9);
  await openTab(page, "Layers");
  await press(page, "Low bushes");
  await sidePanel(page).getByText("Along the valley").waitFor();
  await setField(page, "Where", 0.5);
  await setField(page, "Density", 0.01);
  await addAsset(page, "fern", "Assets");
  const text = await savedText(page, folder);
  assert.match(text, /relief = \{ default = 9,/);
  assert.match(text, /^mask = 0.5\nsettings = \{ assets = \{ pine = 1, fern = 1 \}, density = 0.01 \}$/m);
  assert.equal(await shownDigest(page), (await built(folder)).digest);
  await page.reload();
  await settled(page);
  await control(page, "Relief").waitFor();
  assert.equal(await graphPanel(page).count(), 0);
});
