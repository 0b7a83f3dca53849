import assert from "node:assert/strict";
import test from "node:test";
import {
  assertBuilt,
  BARE_WORLD,
  blockPanel,
  blockWorld,
  boxText,
  clickAt,
  dimensionsAre,
  openBlockWorld,
  pullThrough,
} from "./support/blocks.mjs";
import { save } from "./support/browser.mjs";
import { filesOf } from "./support/server.mjs";
import { drawn, hueAt, pointAt, pressInView, viewport } from "./support/viewport.mjs";

const slider = (page, name) => blockPanel(page).getByRole("slider", { name });
const shows = (page, name, value) =>
  slider(page, name)
    .and(page.locator(`[aria-valuenow="${value}"]`))
    .waitFor();

test("a box is dragged out, a hole is cut through it, and the hole is moved", async (t) => {
  const { folder, page } = await openBlockWorld(t, BARE_WORLD);
  const before = await filesOf(folder);
  await pressInView(page, "b");
  await pullThrough(page, [-3.05, 0.95, 0], [0, 0.5, 0], [3.05, 0.05, 0]);
  await dimensionsAre(page, 6, 1);
  await page.mouse.up();
  await pointAt(page, [3.05, 0.05, 2]);
  await clickAt(page, [3.05, 0.05, 3.05]);
  await shows(page, "Size z", 3);

  await blockPanel(page).getByRole("button", { name: "Box" }).click();
  await blockPanel(page).getByRole("button", { name: "Subtract" }).click();
  await pullThrough(page, [-2, 0, 2], [-1, 0, 0.5]);
  await page.mouse.up();
  await clickAt(page, [-1, 2, 0.5]);
  await shows(page, "Size y", 2);
  await save(page);
  const center = (x) => [(-1.5 * x) / 16.5, 0.5, (18 * 1.5 - 1.5 * 1.25) / 16.5];
  await assertBuilt(folder, { volume: 16.5, low: [-3, 0, 0], high: [3, 1, 3], center: center(-1.5) });

  // The gizmo stands at the middle of the cutter's bottom, and its arrows are about 2 m long.
  await pullThrough(page, [0.2, 1, 0.5], [1, 1, 0.5], [3.25, 1, 0.5]);
  await viewport(page).getByRole("status", { name: "Change" }).filter({ hasText: "+3 m" }).waitFor();
  await save(page);
  await assertBuilt(folder, { volume: 16.5, center: center(1.5) });
  await page.mouse.up();

  await page.keyboard.press("n");
  await save(page);
  await assertBuilt(folder, { volume: 18 + 1.5, high: [3, 2, 3] });
  for (let step = 0; step < 4; ++step) {
    await page.keyboard.press("Control+z");
  }
  await save(page);
  assert.deepEqual(await filesOf(folder), before);
});

test("faces, edges and corners are dragged, each in one step of undo", async (t) => {
  const { folder, page } = await openBlockWorld(t, blockWorld(boxText("wall", [-3, 0, 0], [1, 2, 3])));
  const before = await filesOf(folder);
  const top = (z) => [-2, 1, z];
  await pressInView(page, "b");
  await page.keyboard.press("Escape");
  await blockPanel(page).getByRole("combobox", { name: "Snap" }).selectOption("0.5");
  await clickAt(page, top(3));
  await dimensionsAre(page, 4, 2, 3);

  await pullThrough(page, top(3), top(3.6), top(4.1), top(4.4));
  await dimensionsAre(page, 4, 2, 4.5);
  await page.mouse.up();
  await save(page);
  await assertBuilt(folder, { volume: 36, high: [1, 2, 4.5] });
  await page.keyboard.press("Control+z");
  await dimensionsAre(page, 4, 2, 3);

  await pullThrough(page, top(3), top(5));
  await dimensionsAre(page, 4, 2, 5);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await dimensionsAre(page, 4, 2, 3);
  await pressInView(page, "4");
  await pullThrough(page, [2, -3, 0], [4, -2, 0]);
  await page.mouse.up();
  await dimensionsAre(page, 2, 1, 1);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await dimensionsAre(page, 4, 2, 3);
  await save(page);
  assert.deepEqual(await filesOf(folder), before);

  await pullThrough(page, top(3), top(2));
  await dimensionsAre(page, 4, 2, 2);
  await pointAt(page, top(-1));
  await viewport(page).getByText("last good shape").waitFor();
  await pointAt(page, top(-2));
  await page.mouse.up();
  await save(page);
  assert.equal(await page.getByText("inside out").count(), 0);
  await assertBuilt(folder, { volume: 16 });

  await pullThrough(page, [-3, 1, 2], [-3.5, 1, 2], [-4, 1, 2]);
  await dimensionsAre(page, 5, 2, 2);
  await page.mouse.up();
  await save(page);
  await assertBuilt(folder, { volume: 18 });
  await clickAt(page, [1, 0, 2]);
  await blockPanel(page).getByText("1 corner of wall").waitFor();
  await slider(page, "Amount").click();
  await page.keyboard.type("0.6\n");
  await blockPanel(page).getByRole("button", { name: "Bevel" }).click();
  await save(page);
  await assertBuilt(folder, { volume: 18 - 0.6 ** 3 / 6 });
});

test("sizes and angles are typed, and a face is painted and extruded", async (t) => {
  const { folder, page } = await openBlockWorld(t, blockWorld(boxText("wall", [-2, -1, 0], [2, 1, 3])));
  await pressInView(page, "b");
  await page.keyboard.press("Escape");
  await clickAt(page, [0, 0, 3]);
  for (const [name, value] of Object.entries({ "Size x": 5, "Angles z": 90, "Position x": -1 })) {
    await slider(page, name).click();
    await page.keyboard.type(`${value}\n`);
    await drawn(page);
  }
  await dimensionsAre(page, 5, 2, 3);
  await clickAt(page, [-1, 1, 3]);
  await blockPanel(page).getByRole("combobox", { name: "Material" }).selectOption("red");
  await page.keyboard.down("Control");
  await pullThrough(page, [-0.6, -1.6, 3], [-0.6, -1.6, 4]);
  await page.mouse.up();
  await page.keyboard.up("Control");
  await pressInView(page, "y");
  assert.deepEqual([await hueAt(page, [-1, 0, 4]), await hueAt(page, [-1, -2.5, 1])], ["red", "grey"]);
  await save(page);
  await assertBuilt(folder, { volume: 40, low: [-2, -2.5, 0], high: [0, 2.5, 4] });
  assert.equal((await filesOf(folder))["blocks/main.toml"].match(/\[-?2.5, -?1, [34]\]/g).length, 8);
});
