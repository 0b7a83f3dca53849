import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";
import { openEditor } from "./support/browser.mjs";
import { built } from "./support/server.mjs";
import {
  colorAt,
  drawn,
  editOnDisk,
  hueAt,
  lookDown,
  middleOfView,
  pixelsOf,
  SMALL_WINDOW,
  slopeWorld,
  viewport,
} from "./support/viewport.mjs";

test("it draws what croft build makes, and a local edit brings only its own cell", async (t) => {
  const { page, folder } = await openEditor(t, slopeWorld({ density: 0.2 }), SMALL_WINDOW);
  const before = await drawn(page);
  assert.equal(before.instances, (await built(folder)).instances);
  assert.equal(before.cells, 16);

  const after = await editOnDisk(page, folder, "z < 8", "z < 8 and not (x > 2 and x < 14 and y > 2 and y < 14)");
  assert.ok(after.instances < before.instances);
  assert.equal(after.instances, (await built(folder)).instances);
  assert.equal(after.arrivals - before.arrivals, 1);

  await page.evaluate(async () => {
    for (let frame = 0; frame < 20; ++frame) {
      await new Promise(requestAnimationFrame);
    }
  });
  assert.equal((await drawn(page)).frames, after.frames, "nothing is drawn while nothing changes");

  const path = join(folder, "world.toml");
  await writeFile(path, `${await readFile(path, "utf8")}[broken`);
  await viewport(page).getByText("Showing the last good world").waitFor();
  assert.equal(await viewport(page).getAttribute("data-instances"), String(after.instances));
});

test("beyond the budget, cells are proxies; and the view's settings are remembered", async (t) => {
  const { page, folder } = await openEditor(t, slopeWorld({ density: 1.5 }), SMALL_WINDOW);
  const all = await lookDown(page);
  assert.deepEqual([all.instances, all.proxies], [(await built(folder)).instances, 0]);
  const plain = await colorAt(page, [48, 24]);

  await page.getByRole("button", { name: "View settings" }).click();
  await page.getByLabel("Instance budget").selectOption("1,000");
  await page.getByLabel("Cell borders").check();
  await page.reload();
  const few = await drawn(page);
  assert.ok(few.instances > 0 && few.instances <= 1000, `${few.instances} instances`);
  assert.ok(few.proxies > 0);
  assert.ok((await colorAt(page, [48, 24]))[0] > plain[0] + 15, "a border is lighter than the ground");
});

test("a world 10,000 km out is the same picture as at the origin", async (t) => {
  const pictures = [];
  for (const corner of [0, 2442 * 4096]) {
    const world = slopeWorld({ west: corner, south: corner, density: 0 }).concat(`
line = { type = "curve", through = [[${corner + 8.3}, ${corner + 30}, 2], [${corner + 40.3}, ${corner + 20}, 10]] }
posts = { type = "fit_along", curves = "@line", length = 3 }
row = { type = "spawn", points = "@posts", assets = { tree = 1 } }
hut = { type = "box", center = [${corner + 30.3}, ${corner + 40}, 9], size = [5, 4, 6], yaw = 30 }
shown = { type = "output_mesh", meshes = "@hut" }
`);
    const { page } = await openEditor(t, world, SMALL_WINDOW);
    assert.equal((await drawn(page)).instances, 11);
    const [x, y] = await middleOfView(page);
    pictures.push(await pixelsOf(page, { x: x - 200, y: y - 100, width: 400, height: 200 }));
    await page.close();
  }
  const [near, far] = pictures;
  assert.ok(new Set(near).size > 100, "it is no blank picture");
  const differing = near.filter((level, index) => Math.abs(level - far[index]) > 2).length;
  assert.ok(differing < 30, `${differing} of ${near.length} levels differ`);
});

test("an empty world shows its bounds and a hint, until it has something", async (t) => {
  const { page, folder } = await openEditor(t, "format = 1\n[world]\nbounds = [0, 0, 64, 64]\n", SMALL_WINDOW);
  const hint = viewport(page).getByText("Nothing is here yet");
  await hint.waitFor();
  await lookDown(page);
  assert.ok((await colorAt(page, [5.5, 14.5]))[0] > (await colorAt(page, [-5.5, 14.5]))[0] + 10);

  await editOnDisk(page, folder, /.*/s, slopeWorld().replace("#808080", "#c02020"));
  await hint.waitFor({ state: "detached" });
  assert.equal(await hueAt(page, [48, 32]), "red");
});
