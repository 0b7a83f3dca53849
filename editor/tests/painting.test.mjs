import assert from "node:assert/strict";
import { test } from "node:test";
import { openEditor, save } from "./support/browser.mjs";
import { addLayer, BARE, beginStroke, button, dial, stroke } from "./support/brushes.mjs";
import { instancesOf, rasterOf } from "./support/built.mjs";
import { openTab } from "./support/inspector.mjs";
import { built, filesOf } from "./support/server.mjs";
import { lookDown, pressInView, SMALL_WINDOW } from "./support/viewport.mjs";

test("a forest is painted in a world with only bounds, and then a path that splits it", async (t) => {
  const { folder, page } = await openEditor(t, BARE, SMALL_WINDOW);
  await button(page, "Simple").click();
  await lookDown(page);
  await pressInView(page, "p");
  await addLayer(page, "Forest", "birch");

  await beginStroke(page, [14, 48], [82, 48]);
  await page.locator('.viewport:not([data-instances="0"])').waitFor();
  await page.mouse.up();
  await save(page);
  const forest = await instancesOf(folder);
  const onPath = ({ x }) => Math.abs(x - 48) < 4;
  assert.ok(forest.some(({ asset }) => asset === "spruce") && forest.every(({ asset }) => asset !== "birch"));
  assert.ok(forest.some(onPath) && forest.every(({ y }) => Math.abs(y - 48) < 14));

  await addLayer(page, "Path");
  await dial(page, "Size", 8);
  await stroke(page, [48, 10], [48, 86]);
  await save(page);
  const split = await instancesOf(folder);
  const treesBeside = (all) => all.filter(({ asset, x }) => asset === "spruce" && Math.abs(x - 48) > 10);
  assert.ok(!split.some(onPath));
  assert.deepEqual(treesBeside(split), treesBeside(forest));
  assert.ok(treesBeside(split).some(({ x }) => x < 48) && treesBeside(split).some(({ x }) => x > 48));
  assert.match((await filesOf(folder))["world.toml"], /path = "@path"/);

  await page.getByRole("combobox", { name: "What to paint" }).selectOption("Forest");
  await stroke(page, [40, 80], [56, 80]);
  await page.getByText("Path hides Forest there").waitFor();
  await page.keyboard.press("Control+z");
  await save(page);
  assert.deepEqual(await instancesOf(folder), split);
});

test("an id map is shown on the ground, takes ids, and is erased back to its rule", async (t) => {
  const world = `${BARE}
[assets]
post = { primitive = "box", size = [1, 1, 2] }

[nodes]
ground = { type = "formula", value = 0 }
land = { type = "terrain", height = "@ground" }
zones = { type = "paint", base = 2 }
seeds = { type = "scatter", density = 0.05 }
sevens = { type = "filter", points = "@seeds", where = "@zones == 7" }
posts = { type = "spawn", points = "@sevens", assets = { post = 1 } }
`;
  const { folder, page } = await openEditor(t, world, SMALL_WINDOW);
  await lookDown(page);
  await pressInView(page, "p");
  await page.getByRole("region", { name: "Legend" }).getByText("It is 2 throughout").waitFor();
  await button(page, "Ids").click();
  await dial(page, "Id", 7);
  await stroke(page, [30, 48], [70, 48]);
  await button(page, "Ids").waitFor({ state: "detached" });
  await page.keyboard.down("Control");
  await stroke(page, [70, 30], [70, 70]);
  await page.keyboard.up("Control");
  await save(page);
  const zones = await rasterOf(folder, "zones");
  assert.deepEqual([zones(40, 48), zones(40, 58), zones(40, 62), zones(70, 48)], [7, 7, 2, 2]);
  const posts = await instancesOf(folder);
  assert.ok(posts.length > 10 && posts.every(({ x, y }) => x < 60 && Math.abs(y - 48) < 13));
});

test("layers are hidden, reordered, renamed and deleted in their panel", async (t) => {
  const layer = (name, asset) =>
    `\n[[layers]]\nname = "${name}"\ngroup = "cover"\nmask = "x < 48"   # the west\nsettings = { assets = "${asset}" }\n`;
  const world = `${BARE}
[nodes]
ground = { type = "formula", value = 0 }
land = { type = "terrain", height = "@ground" }
planting = { type = "plants", ground = "@ground", layers = "mask" }
${layer("ferns", "fern")}${layer("reeds", "reed")}${layer("bushes", "bush")}`;
  const { folder, page } = await openEditor(t, world, SMALL_WINDOW);
  const grown = async () => {
    await save(page);
    return [...new Set((await instancesOf(folder)).map(({ asset }) => asset))].sort();
  };
  await lookDown(page);
  await openTab(page, "Layers");
  await page.getByText("Gives way to Bushes, Reeds").waitFor();

  await button(page, "Hide Bushes").click();
  assert.deepEqual(await grown(), ["reed"]);
  await button(page, "Show Bushes").click();
  assert.deepEqual(await grown(), ["bush"]);
  assert.equal((await filesOf(folder))["world.toml"], world);

  await button(page, "Move Ferns").hover();
  await page.mouse.down();
  const top = await button(page, "Move Bushes").boundingBox();
  await page.mouse.move(top.x + 40, top.y + 2, { steps: 2 });
  await page.mouse.up();
  assert.deepEqual(await grown(), ["fern"]);
  await page.keyboard.press("Alt+ArrowDown");
  assert.deepEqual(await grown(), ["bush"]);
  await page.keyboard.press("Alt+ArrowDown");
  await save(page);
  assert.equal((await filesOf(folder))["world.toml"], world);

  await button(page, "Paint Reeds").click();
  await stroke(page, [72, 30], [72, 66]);
  assert.deepEqual(await grown(), ["bush", "reed"]);
  const { digest } = await built(folder);
  await button(page, "More for Reeds").click();
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await page.keyboard.type("rushes");
  await page.keyboard.press("Enter");
  await save(page);
  assert.equal((await built(folder)).digest, digest);
  assert.deepEqual(Object.keys(await filesOf(folder)), [
    "paint/rushes/0_0.png",
    "paint/rushes/tiles.toml",
    "world.toml",
  ]);
  assert.equal(await button(page, "Paint Rushes").getAttribute("aria-pressed"), "true");

  await button(page, "Rushes").click();
  await page.keyboard.press("Delete");
  assert.deepEqual(await grown(), ["bush"]);
  assert.deepEqual(Object.keys(await filesOf(folder)), ["world.toml"]);
});
