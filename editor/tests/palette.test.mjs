import assert from "node:assert/strict";
import test from "node:test";
import { openEditor, save } from "./support/browser.mjs";
import { instancesOf } from "./support/built.mjs";
import { distanceToLine, EMPTY_WORLD } from "./support/curves.mjs";
import { dragBetween, listed, openSimpleFromAbove } from "./support/drawing.mjs";
import { filesOf } from "./support/server.mjs";
import { SMALL_WINDOW } from "./support/viewport.mjs";

const FILES = {
  "world.toml": `${EMPTY_WORLD}\n[nodes]\nland = { type = "terrain", height = 0 }\n`,
  "curves/plot.toml": "format = 1\nthrough = [[5, 70], [30, 70], [30, 90], [5, 90]]\nclosed = true\n",
};
const PLOT = JSON.parse("[[5, 70], [30, 70], [30, 90], [5, 90], [5, 70]]");

test("presets are dragged into the world, and tuned, moved and deleted there", async (t) => {
  const { page, folder } = await openEditor(t, FILES, SMALL_WINDOW);
  const side = page.getByRole("tabpanel", { name: "Palette" });
  const ware = (name) => side.getByRole("region", { name: "Palette" }).getByRole("button", { name, exact: true });
  const saved = async (asset) => {
    await listed(page);
    await save(page);
    return instancesOf(folder, asset);
  };
  const type = async (row, label, text) => {
    await side.getByRole("region", { name: row }).getByRole("slider", { name: label, exact: true }).click();
    await page.keyboard.press("Control+a");
    await page.keyboard.type(`${text}\n`);
  };
  const furthest = (some, [x, y]) => Math.max(...some.map((one) => Math.hypot(one.x - x, one.y - y)));
  await openSimpleFromAbove(page);
  await page.getByRole("tab", { name: "Palette" }).click();

  await t.test("Escape drops nothing", async () => {
    await dragBetween(page, ware("Plants"), [30, 30], () => page.keyboard.press("Escape"));
    await saved();
    assert.deepEqual(await filesOf(folder), FILES);
  });

  await t.test("on the ground, it fills a circle", async () => {
    await dragBetween(page, ware("Plants"), [30, 30]);
    await type("Plants 1", "Radius", 15);
    await type("Plants 1", "Density", 0.5);
    const bushes = await saved("bush");
    assert.ok(Math.abs(bushes.length / (0.5 * Math.PI * 15 ** 2) - 1) < 0.2, String(bushes.length));
    assert.ok(furthest(bushes, [30, 30]) < 18.5);

    await dragBetween(page, [30, 30], [45, 40]);
    assert.ok(furthest(await saved("bush"), [45, 40]) < 18.5);
    await side.getByRole("button", { name: "Delete Plants 1" }).click();
    assert.deepEqual(await saved(), []);
  });

  await t.test("a closed curve is an area to fill, and a line to follow", async () => {
    await dragBetween(page, ware("Forest"), [15, 80]);
    const trees = await saved("spruce");
    assert.ok(trees.length > 3 && trees.every(({ x, y }) => x > 2 && x < 33 && y > 67 && y < 93));
    await dragBetween(page, ware("Fence"), [15, 70]);
    await type("Fence 1", "Spacing", 5);
    const posts = await saved("fence_post");
    assert.equal(posts.length, 90 / 5);
    assert.ok(posts.every((post) => distanceToLine(post, PLOT) < 1e-6));
  });
});
