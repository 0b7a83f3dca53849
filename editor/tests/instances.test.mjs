import assert from "node:assert/strict";
import { test } from "node:test";
import { openEditor, save, settled } from "./support/browser.mjs";
import { openTab, press, setField, sidePanel } from "./support/inspector.mjs";
import { assertNear, builtInstances, YARD } from "./support/instances.mjs";
import { croft, filesOf } from "./support/server.mjs";
import { drawn, lookDown, onScreen, pressInView, SMALL_WINDOW, slopeWorld } from "./support/viewport.mjs";

const FOREST = slopeWorld({ density: '"$density"' })
  .replace("[assets]", "[params]\ndensity = 0.01\nreach = 8\n\n[assets]")
  .replace("z < 8", "z < $reach")
  .replace("[1, 1, 3]", "[2, 2, 3]");

const panel = (page) => page.getByRole("region", { name: "Instance tool" });
const button = (page, name) => panel(page).getByRole("button", { name, exact: true });

async function open(t, files) {
  const { folder, page } = await openEditor(t, files, SMALL_WINDOW);
  await page.keyboard.press("Shift+V");
  await lookDown(page);
  const { camera } = await pressInView(page, "i");
  const saved = async () => {
    await save(page);
    return builtInstances(folder);
  };
  return { folder, page, saved, pixel: camera.metresPerPixel, first: await builtInstances(folder) };
}

async function click(page, { x, y }) {
  await page.mouse.click(...(await onScreen(page, [x, y])));
  await drawn(page);
}

async function drag(page, from, to, beforeRelease) {
  await page.mouse.move(...(await onScreen(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, to)), { steps: 3 });
  await beforeRelease?.();
  await page.mouse.up();
  await drawn(page);
}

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

test("assets are dragged in or clicked into place, and then turned, scaled and lifted", async (t) => {
  const { page, saved } = await open(t, YARD);
  await button(page, "Place").click();
  await page.getByRole("menuitem", { name: "hut" }).click();
  await click(page, { x: 30, y: 40 });
  await page.keyboard.press("Escape");
  const { camera } = await pressInView(page, "2");
  const ring = 68 * camera.metresPerPixel * Math.SQRT1_2;
  await page.keyboard.down("Control");
  await drag(page, [30 + ring, 40 + ring], [30 - ring, 40 + ring]);
  await page.keyboard.up("Control");
  await pressInView(page, "3");
  await drag(page, [30, 40], [30 + 84 * camera.metresPerPixel, 40]);
  await panel(page).getByRole("textbox", { name: "Z", exact: true }).fill("10");
  await page.keyboard.press("Enter");

  await pressInView(page, "Shift+V");
  await openTab(page, "Assets");
  const { metresPerPixel } = (await drawn(page)).camera;
  await sidePanel(page).getByRole("button", { name: "Place boulder" }).hover();
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, [20, 30])), { steps: 3 });
  await page.mouse.move(...(await onScreen(page, [20, 28])), { steps: 2 });
  await page.mouse.up();
  await button(page, "boulder").waitFor();
  const rows = await saved();
  assertNear(
    rows.find(({ asset }) => asset === "boulder"),
    { x: 20, y: 28, z: 5 },
    2 * metresPerPixel,
  );
  const hut = rows.find(({ asset, y }) => asset === "hut" && y > 20);
  assertNear(hut, { x: 30, y: 40, sx: 2, sz: 2 }, 0.2);
  assertNear(hut, { z: 10, yaw: 90 });
});

test("an assembly is saved and placed twice, and an edit changes both copies", async (t) => {
  const { page, saved, pixel } = await open(t, YARD);
  await drag(page, [5, 5], [20, 20]);
  await button(page, "Save as an assembly…").click();
  await page.keyboard.type("camp");
  await panel(page).getByRole("textbox", { name: "Tags of 2 × post" }).fill("loose");
  await button(page, "Pick").click();
  await click(page, { x: 10, y: 10 });
  await button(page, "Save assembly").click();
  await settled(page);
  await button(page, "Place").click();
  await page.getByRole("menuitem", { name: "camp" }).click();
  await click(page, { x: 10, y: 40 });
  await click(page, { x: 25, y: 50 });
  await button(page, "Done").click();

  await click(page, { x: 14, y: 40 });
  await button(page, "All copies").click();
  await drag(page, [14 + 60 * pixel, 40], [17 + 60 * pixel, 45]);
  const parts = (await saved()).filter(({ part }) => part);
  assert.equal(parts.length, 6);
  for (const [name, x, y] of [
    ["camp_1", 10, 40],
    ["camp_2", 25, 50],
  ]) {
    const [east, ...others] = parts.filter((row) => row.name === name).sort((a, b) => b.x - a.x);
    assertNear(east, { x: x + 7, y, z: (x + 7) / 4, loose: 1 }, 3 * pixel);
    assertNear(
      others.find(({ asset }) => asset === "hut"),
      { x, y, loose: 0 },
      2 * pixel,
    );
  }
});
