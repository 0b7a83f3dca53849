import assert from "node:assert/strict";
import { test } from "node:test";
import { settled } from "./support/browser.mjs";
import { openTab, press, setField, sidePanel } from "./support/inspector.mjs";
import { assertNear } from "./support/instances.mjs";
import { click, drag, open, panel } from "./support/instanceTool.mjs";
import { croft, filesOf } from "./support/server.mjs";
import { drawn, slopeWorld } from "./support/viewport.mjs";

const FOREST = slopeWorld({ density: '"$density"' })
  .replace("[assets]", "[params]\ndensity = 0.01\nreach = 8\n\n[assets]")
  .replace("z < 8", "z < $reach")
  .replace("[1, 1, 3]", "[2, 2, 3]");

const loneTree = (trees) =>
  trees.find(
    (one) =>
      one.x > 10 &&
      one.y < 40 &&
      trees.every((other) => other === one || Math.hypot(other.x - one.x, other.y - one.y) > 4),
  );

test("a moved tree keeps its id and place when the forest is re-tuned, and is an orphan once it goes", async (t) => {
  const { folder, page, saved, pixel, first } = await open(t, FOREST);
  const tree = loneTree(first);
  await click(page, tree);
  assert.match(await panel(page).innerText(), /tree\s+from\s+trees/);
  await drag(page, [tree.x, tree.y], [20, 20], async () => {
    await settled(page);
    await page.keyboard.press("Escape");
  });
  assert.deepEqual(await saved(), first);
  await drag(page, [tree.x, tree.y], [36, 20]);
  const moved = (await saved()).find(({ id }) => id === tree.id);
  assertNear(moved, { x: 36, y: 20, z: 9 }, 2 * pixel);

  await page.keyboard.press("Shift+V");
  await setField(page, "density", 0.04);
  const denser = await saved();
  assert.ok(denser.length > 2 * first.length);
  assert.deepEqual(
    denser.find(({ id }) => id === tree.id),
    moved,
  );

  await setField(page, "reach", 2);
  await openTab(page, "Edits");
  const orphans = sidePanel(page).getByRole("region", { name: "Orphans" });
  assert.match(await orphans.innerText(), /moved.*trees at .*The rules no longer give it/s);
  await press(page, `Go to ${tree.id}`);
  const [x, y] = (await drawn(page)).camera.target;
  assertNear({ x, y }, { x: moved.x, y: moved.y }, 0.01);
  await press(page, `Revert ${tree.id}`);
  await orphans.waitFor({ state: "detached" });
  await saved();
  assert.match(await croft("overrides", folder), /no hand edits/);
});

test("a box selects, and one undo brings back all that was deleted", async (t) => {
  const { folder, page, saved, first } = await open(t, FOREST);
  const before = await filesOf(folder);
  const spared = loneTree(first.filter(({ y }) => y < 32));
  await drag(page, [40, -1], [-1, 32]);
  await page.keyboard.down("Shift");
  await click(page, spared);
  await page.keyboard.up("Shift");
  await page.keyboard.press("Delete");
  const left = first.filter((tree) => tree.y > 32 || tree === spared);
  assert.ok(first.length - left.length > 3);
  assert.deepEqual(await saved(), left);
  await page.keyboard.press("Control+z");
  await saved();
  assert.deepEqual(await filesOf(folder), before);
});
