import assert from "node:assert/strict";
import test from "node:test";
import { openEditor, save } from "./support/browser.mjs";
import { instancesOf } from "./support/built.mjs";
import { distanceToLine, WOODED_WORLD } from "./support/curves.mjs";
import { clickAt, dragBetween, listed, openSimpleFromAbove } from "./support/drawing.mjs";
import { built, filesOf } from "./support/server.mjs";
import { SMALL_WINDOW } from "./support/viewport.mjs";

const NEAR = 0.4;
const pairs = (text) => text.split(" ").map((place) => place.split(",").map(Number));
const ground = ({ x, y }) => 10 + y / 12 + 2 * Math.sin(x / 9);

test("a fence is drawn and changed by hand", async (t) => {
  const { page, folder } = await openEditor(t, WOODED_WORLD, SMALL_WINDOW);
  const panel = page.getByRole("region", { name: "Curve", exact: true });
  const saved = async (asset = "fence_post") => {
    await listed(page);
    await save(page);
    return instancesOf(folder, asset);
  };
  const assertAlong = (posts, corners) => {
    assert.ok(posts.every((post) => distanceToLine(post, corners) < NEAR && Math.abs(post.z - ground(post)) < 0.1));
    assert.ok(corners.every(([x, y]) => posts.some((post) => Math.hypot(post.x - x, post.y - y) < NEAR)));
  };
  await openSimpleFromAbove(page);
  await page.keyboard.press("c");
  await panel.getByLabel("What it is").selectOption("Fence");
  let posts;

  await t.test("Escape leaves nothing, and a whole fence is one step of undo", async () => {
    await clickAt(page, ...pairs("10,20 30,20"));
    await page.keyboard.press("Escape");
    await saved();
    assert.deepEqual(await filesOf(folder), { "world.toml": WOODED_WORLD });

    await clickAt(page, ...pairs("10,20 30,20 50,40 20,80"));
    await page.keyboard.press("Backspace");
    await clickAt(page, [50, 70]);
    await page.keyboard.press("Enter");
    await panel.getByLabel("Name").waitFor();
    posts = await saved();
    assertAlong(posts, pairs("10,20 30,20 50,40 50,70"));
    assert.ok(Math.abs(posts.length - (20 + 28.3 + 30) / 2.5) < 3);

    await page.keyboard.press("Control+z");
    await saved();
    assert.deepEqual(await filesOf(folder), { "world.toml": WOODED_WORLD });
    await page.keyboard.press("Control+Shift+z");
    assert.deepEqual(await saved(), posts);
  });

  await t.test("points are moved, added and deleted, and other spans stay as they are", async () => {
    const onFirstSpans = (some) => some.filter(({ y }) => y < 39).map(({ id, x, y }) => [id, x, y]);
    await dragBetween(page, [50, 70], [30, 80], () => page.keyboard.press("Escape"));
    assert.deepEqual(await saved(), posts);

    await dragBetween(page, [50, 70], [50, 85]);
    await dragBetween(page, [50, 60], [35, 60]);
    const bent = await saved();
    assertAlong(bent, pairs("10,20 30,20 50,40 35,60 50,85"));
    assert.deepEqual(onFirstSpans(bent).sort(), onFirstSpans(posts).sort());

    await page.keyboard.press("Delete");
    assertAlong(await saved(), pairs("10,20 30,20 50,40 50,85"));
    for (let step = 0; step < 3; ++step) {
      await page.keyboard.press("Control+z");
    }
    assert.deepEqual(await saved(), posts);
  });

  await t.test("a point is made smooth, and turned by its tangent", async () => {
    await clickAt(page, [30, 20]);
    await panel.getByRole("button", { name: "Smooth" }).click();
    assert.ok((await saved()).some(({ x, y }) => x < 29 && y < 19.5));
    const { handle } = await page.evaluate(async () => {
      const answer = await fetch("api/curves", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: "{}",
      });
      return { handle: (await answer.json()).curves[0].points[1].leaving };
    });
    await dragBetween(page, [30 + handle[0] / 3, 20 + handle[1] / 3], [40, 10]);
    const turned = await saved();
    assert.ok(turned.some(({ x, y }) => x > 31 && y < 18) && turned.some(({ x, y }) => x < 29 && y > 22));
  });

  await t.test("a click on the first point closes a clearing", async () => {
    const inside = (trees) => trees.filter(({ x, y }) => x > 5 && x < 30 && y > 60 && y < 90).length;
    assert.ok(inside(await saved("tree")) > 10);
    await panel.getByRole("button", { name: "Draw another" }).click();
    await panel.getByLabel("What it is").selectOption("Clearing");
    await clickAt(page, ...pairs("5,60 30,60 30,90 5,90 5,60"));
    await panel.getByLabel("Name").waitFor();
    assert.equal(inside(await saved("tree")), 0);
  });
});

test("a road is widened on one side, and then made a river", async (t) => {
  const { page, folder } = await openEditor(t, WOODED_WORLD.replace("0.05", "0.3"), SMALL_WINDOW);
  const panel = page.getByRole("region", { name: "Curve", exact: true });
  const bareStrip = async () => {
    await listed(page);
    await save(page);
    const trees = (await instancesOf(folder)).filter(({ x }) => x > 8 && x < 16).map(({ y }) => y - 40);
    return [Math.max(...trees.filter((y) => y < 0)), Math.min(...trees.filter((y) => y > 0))];
  };
  await openSimpleFromAbove(page);
  await page.keyboard.press("c");
  await clickAt(page, ...pairs("10,40 60,40 60,40"));
  await panel.getByLabel("Name").waitFor();
  const [south, north] = await bareStrip();
  assert.ok(south < -5 && north > 5 && north < 10);

  await dragBetween(page, [10, 42.5], [10, 52]);
  const widened = await bareStrip();
  assert.ok(widened[0] === south && widened[1] > 13, String(widened));

  const { digest } = await built(folder);
  await panel.getByLabel("What it is").selectOption("River");
  await bareStrip();
  assert.match((await filesOf(folder))["curves/road.toml"], /left_width = 1[12].*tags = \["river"\]/s);
  assert.notEqual((await built(folder)).digest, digest);
  await page.keyboard.press("Control+z");
  await bareStrip();
  assert.equal((await built(folder)).digest, digest);
});
