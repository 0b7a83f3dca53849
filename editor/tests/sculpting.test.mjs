import assert from "node:assert/strict";
import { test } from "node:test";
import { openEditor, save } from "./support/browser.mjs";
import { BARE, beginStroke, button, dial, stroke } from "./support/brushes.mjs";
import { instancesOf, rasterOf } from "./support/built.mjs";
import { shownDigest } from "./support/inspector.mjs";
import { built, filesOf } from "./support/server.mjs";
import { lookDown, onScreen, pressInView, SMALL_WINDOW } from "./support/viewport.mjs";

const GROVE = `${BARE}
[assets]
tree = { primitive = "pyramid", size = [1, 1, 3] }

[nodes]
ground = { type = "formula", value = "x / 16" }
land = { type = "terrain", height = "@ground" }
seeds = { type = "scatter", surface = "@ground", density = 0.03 }
trees = { type = "spawn", points = "@seeds", assets = { tree = 1 } }
`;

/** Until the page has been sent an instance that stands higher than that. */
function treeAbove(page, height) {
  return page.evaluate(
    (least) =>
      new Promise((resolve) =>
        addEventListener("croft-message", ({ detail }) => {
          if (detail.instances?.some?.(({ positions }) => positions.some((z, at) => at % 3 === 2 && z > least))) {
            resolve();
          }
        }),
      ),
    height,
  );
}

test("a hill rises under a held brush, the trees ride up on it, and it is one step", async (t) => {
  const { folder, page } = await openEditor(t, GROVE, SMALL_WINDOW);
  const [files, before] = [await filesOf(folder), await instancesOf(folder)];
  await pressInView(page, "u");

  const risen = treeAbove(page, 16);
  await beginStroke(page, [48, 48, 3]);
  await risen;
  // The pointer is now over the hill's near side, and must not be taken there.
  const [x, y] = await onScreen(page, [48, 48, 3]);
  await page.mouse.move(x + 1, y);
  await treeAbove(page, 22);
  await page.mouse.up();
  await save(page);

  const after = await instancesOf(folder);
  assert.deepEqual(...[after, before].map((all) => all.map(({ id }) => id).sort()));
  const heights = new Map(after.map(({ id, z }) => [id, z]));
  const rises = (from, to) =>
    before
      .filter((tree) => Math.hypot(tree.x - 48, tree.y - 48) >= from && Math.hypot(tree.x - 48, tree.y - 48) < to)
      .map(({ id, z }) => heights.get(id) - z);
  assert.ok(rises(0, 9).length > 2 && rises(0, 9).every((rise) => rise > 5));
  assert.ok(rises(20, 99).every((rise) => rise === 0));

  await page.keyboard.press("Control+z");
  await save(page);
  assert.deepEqual(await filesOf(folder), files);

  const again = treeAbove(page, 8);
  await beginStroke(page, [30, 48, 2], [60, 48, 4]);
  await again;
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await save(page);
  assert.deepEqual(await filesOf(folder), files);
  assert.ok(await page.getByRole("button", { name: /^Undo/ }).isDisabled());
});

test("a world with only bounds can be raised, lowered, flattened, smoothed and erased", async (t) => {
  const { folder, page } = await openEditor(t, BARE, SMALL_WINDOW);
  await lookDown(page);
  await pressInView(page, "u");
  await page.keyboard.press("[");
  assert.equal(await page.getByRole("slider", { name: "Size" }).getAttribute("aria-valuenow"), "13");
  await dial(page, "Size", 10);
  const ground = async () => {
    await save(page);
    return rasterOf(folder, "ground");
  };

  await stroke(page, [10, 70], [86, 70]);
  await page.keyboard.down("Control");
  await stroke(page, [10, 30], [86, 30]);
  await page.keyboard.up("Control");
  const shaped = await ground();
  const ridge = [30, 36, 42, 48, 54, 60].map((x) => shaped(x, 70));
  assert.ok(Math.min(...ridge) > 1 && Math.max(...ridge) - Math.min(...ridge) < 0.02, `${ridge}`);
  assert.ok(Math.abs(shaped(48, 30) + shaped(48, 70)) < 0.05);

  await page.keyboard.down("Shift");
  await stroke(page, [30, 70], [66, 70]);
  await page.keyboard.up("Shift");
  const smoothed = await ground();
  assert.ok(smoothed(48, 70) < shaped(48, 70) && smoothed(48, 70) > 0.5);

  await dial(page, "Strength", 1);
  await dial(page, "Falloff", 0);
  await button(page, "Flatten").click();
  await stroke(page, [48, 30], [48, 50]);
  await button(page, "Erase").click();
  await stroke(page, [20, 70], [40, 70]);
  const last = await ground();
  assert.ok(Math.abs(last(48, 52) - shaped(48, 30)) < 0.05);
  assert.equal(last(30, 70), 0);
  assert.equal(await shownDigest(page), (await built(folder)).digest);
});
