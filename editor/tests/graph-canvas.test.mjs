import assert from "node:assert/strict";
import test from "node:test";
import { openEditor, openPage, save, settled } from "./support/browser.mjs";
import { FOREST } from "./support/forest.mjs";
import * as graph from "./support/graph.mjs";
import { filesOf } from "./support/server.mjs";

const { node, press, selectNode } = graph;
const NAMES = ["ground", "damp", "seeds", "low", "trees"];

/** On the canvas, whatever the view. */
async function places(page) {
  await graph.frameAll(page);
  const placeOf = (card) => card.parentElement.style.transform.match(/-?[\d.]+/g).map(Number);
  return Object.fromEntries(
    await Promise.all(NAMES.map(async (name) => [name, await node(page, name).evaluate(placeOf)])),
  );
}

async function dragBy(page, locator, [across, down]) {
  const [x, y] = await graph.middleOf(locator);
  await graph.drag(page, [x, y], [x + across, y + down]);
}

test("the canvas", async (t) => {
  const { page, folder, server } = await openEditor(t, FOREST);
  const first = await places(page);

  await t.test("is laid out from left to right, and looking at it changes no file", async () => {
    const lefts = ["ground", "seeds", "low", "trees"].map((name) => first[name][0]);
    assert.ok(lefts.every((left, index) => index === 0 || left > lefts[index - 1]));
    await graph.drag(page, await graph.placeOnCanvas(page, [0.01, 0.06]), await graph.placeOnCanvas(page, [0.95, 0.9]));
    assert.deepEqual(await graph.selectedNames(page), [...NAMES].sort());
    await selectNode(page, "seeds");
    await save(page);
    assert.deepEqual(await filesOf(folder), { "world.toml": FOREST });
  });

  await t.test("keeps still when a wire is added", async () => {
    await graph.wire(page, "damp", ["trees", "surface"]);
    assert.deepEqual(await places(page), first);
    await press(page, "Control+z");
  });

  await t.test("stores a move in canvas.toml alone, and evaluates nothing", async () => {
    await page.evaluate(() => {
      window.staleness = [];
      const stage = document.querySelector("[data-stale]");
      new MutationObserver((changes) => window.staleness.push(...changes)).observe(stage, { attributes: true });
    });
    await dragBy(page, node(page, "low").getByText("low", { exact: true }), [30, 60]);
    const moved = await places(page);
    assert.ok(moved.low[1] > first.low[1] + 40);
    assert.deepEqual({ ...moved, low: first.low }, first);
    assert.equal(await page.evaluate(() => window.staleness.length), 0);
    await save(page);
    const files = await filesOf(folder);
    assert.deepEqual(Object.keys(files).sort(), ["canvas.toml", "world.toml"]);
    assert.equal(files["world.toml"], FOREST);
    assert.deepEqual(await places(await openPage(t, server.address)), moved);
    await page.getByRole("button", { name: "Arrange" }).click();
    await settled(page);
    assert.deepEqual(await places(page), first);
  });

  await t.test("has comments that carry their nodes, and are resized", async () => {
    await selectNode(page, "low", "trees");
    await press(page, "c");
    await page.getByRole("textbox", { name: "Comment text" }).waitFor();
    await page.keyboard.type("<i>Planting</i>");
    await page.keyboard.press("Enter");
    const comment = page.getByRole("group", { name: "Comment <i>Planting</i>" });
    await dragBy(page, comment.getByText("<i>Planting</i>"), [5, 40]);
    const moved = await places(page);
    const shift = (name) => moved[name][1] - first[name][1];
    assert.ok(shift("low") > 30);
    assert.deepEqual([shift("trees"), shift("seeds")], [shift("low"), 0]);
    const { x, y, width, height } = await comment.boundingBox();
    await graph.drag(page, [x + width / 2, y + height], [x + width / 2, y + height - 50]);
    assert.ok((await comment.boundingBox()).height < height - 40);
    await save(page);
    assert.match((await filesOf(folder))["canvas.toml"], /<i>Planting<\/i>/);
    await press(page, "Escape");
    await comment.getByText("<i>Planting</i>").click();
    await press(page, "Delete");
    await save(page);
    assert.doesNotMatch((await filesOf(folder))["canvas.toml"], /Planting/);
  });
});
