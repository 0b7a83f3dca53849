import assert from "node:assert/strict";
import test from "node:test";
import { openEditor, save, settled } from "./support/browser.mjs";
import { FOREST, SETTINGS } from "./support/forest.mjs";
import * as graph from "./support/graph.mjs";
import { built, filesOf, makeWorld } from "./support/server.mjs";

const { input, middleOf, node, output } = graph;

async function savedText(page, folder) {
  await save(page);
  return (await filesOf(folder))["world.toml"];
}

test("nodes that are searched for and wired make the world that the same text does", async (t) => {
  const { page, folder } = await openEditor(t, SETTINGS);
  await page.getByText("This graph is empty").waitFor();
  await graph.addNode(page, "noise", { name: "hills", place: [0.1, 0.3] });
  await graph.addNode(page, "slope", { place: [0.1, 0.3] });
  const [a, b] = [await node(page, "hills").boundingBox(), await node(page, "slope").boundingBox()];
  assert.ok(Math.abs(a.x - b.x) >= a.width || Math.abs(a.y - b.y) >= a.height, "one lies on the other");
  assert.deepEqual(await graph.selectedNames(page), ["slope"]);
  await graph.wire(page, "hills", ["slope", "terrain"]);

  await graph.drag(page, await middleOf(output(page, "slope")), await graph.placeOnCanvas(page, [0.8, 0.3]));
  await page.getByRole("option", { name: "blur", exact: true }).waitFor();
  assert.equal(await page.getByRole("option", { name: "prune", exact: true }).count(), 0);
  await graph.chooseType(page, "terrain");

  await save(page);
  const written = `${SETTINGS}[nodes]
hills = { type = "noise", seed = "noise" }
slope = { type = "slope", terrain = "@hills" }
terrain = { type = "terrain", height = "@slope" }
`;
  assert.equal((await built(folder)).digest, (await built(await makeWorld(t, written))).digest);
});

test("wires", async (t) => {
  const { page, folder } = await openEditor(t, FOREST);
  const undo = () => graph.press(page, "Control+z");
  await graph.frameAll(page);

  await t.test("of the wrong kind, or in a cycle, are refused with the reason", async () => {
    await graph.pull(page, await middleOf(output(page, "damp")), await middleOf(input(page, "trees", "points")));
    await page.getByRole("tooltip", { name: "points takes points, not a raster" }).waitFor();
    assert.equal(await input(page, "seeds", "mask").getAttribute("data-fitness"), "fits");
    assert.equal(await input(page, "trees", "points").getAttribute("data-fitness"), "refuses");
    await page.mouse.up();
    await graph.wire(page, "trees", ["low", "points"]);
    await page.getByText("That would be a cycle: low feeds trees.").waitFor();
    await save(page);
    assert.deepEqual(await filesOf(folder), { "world.toml": FOREST });
  });

  await t.test("replace an input's, or join them with Shift", async () => {
    await graph.wire(page, ["low", "rest"], ["trees", "points"]);
    assert.equal(await savedText(page, folder), FOREST.replace('"@low"', '"@low.rest"'));
    await graph.pull(page, await middleOf(output(page, "low")), await middleOf(input(page, "trees", "points")));
    await page.keyboard.down("Shift");
    await page.mouse.up();
    await page.keyboard.up("Shift");
    assert.equal(await savedText(page, folder), FOREST.replace('"@low"', '["@low.rest", "@low"]'));
    await undo();
    await undo();
  });

  await t.test("are pulled off an input, onto another or away", async () => {
    const surface = await middleOf(input(page, "seeds", "surface"));
    const mask = await middleOf(input(page, "seeds", "mask"));
    await graph.drag(page, surface, mask);
    assert.match(await savedText(page, folder), /seeds = \{ type = "scatter", density = 0.02, mask = "@ground" \}/);
    await undo();
    await graph.drag(page, surface, await graph.placeOnCanvas(page, [0.5, 0.9]));
    assert.equal(await savedText(page, folder), FOREST.replace('surface = "@ground", ', ""));
    await undo();
  });

  await t.test("are selected and deleted", async () => {
    const [from, to] = [await middleOf(output(page, "low")), await middleOf(input(page, "trees", "points"))];
    await page.mouse.click((from[0] + to[0]) / 2, (from[1] + to[1]) / 2);
    await graph.press(page, "Delete");
    assert.equal(await savedText(page, folder), FOREST.replace('points = "@low", ', ""));
    await undo();
  });

  await t.test("end at the names in an expression", async () => {
    await graph.wire(page, "damp", ["low", "@ground"]);
    assert.equal(await savedText(page, folder), FOREST.replace("@ground < 10", "@damp < 10"));
    await graph.wire(page, "ground", ["low", "new term of where"]);
    await input(page, "low", "@ground").waitFor();
    assert.match(await savedText(page, folder), /where = ".*@damp < 10.*@ground/);
  });

  await t.test("mend a name that has lost its node", async () => {
    await graph.selectNode(page, "damp");
    await graph.press(page, "Delete");
    await node(page, "low").getByRole("note", { name: "Error" }).waitFor();
    await graph.wire(page, "ground", ["low", "@damp, broken"]);
    await settled(page);
    assert.doesNotMatch(await savedText(page, folder), /damp/);
    assert.ok((await built(folder)).instances > 0);
  });
});
