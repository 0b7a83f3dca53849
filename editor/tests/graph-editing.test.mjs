import assert from "node:assert/strict";
import test from "node:test";
import { openEditor, save, settled } from "./support/browser.mjs";
import { FOREST } from "./support/forest.mjs";
import * as graph from "./support/graph.mjs";
import { built, filesOf, makeWorld } from "./support/server.mjs";

const { node, press, selectNode } = graph;

test("nodes", async (t) => {
  const { page, folder } = await openEditor(t, FOREST);
  const original = await built(folder);
  const saved = async () => {
    await save(page);
    return built(folder);
  };

  await t.test("are copied as TOML, and pasted as they lay, in one step", async () => {
    await selectNode(page, "low", "trees");
    await press(page, "Control+c");
    await page.getByText("Copied 2 nodes.").waitFor();
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /where = "@ground < 10"/);
    await press(page, "Control+v", [0.3, 0.8]);
    await node(page, "trees_2").waitFor();
    await settled(page);
    assert.deepEqual(await graph.selectedNames(page), ["low_2", "trees_2"]);
    const left = async (name) => (await node(page, name).boundingBox()).x;
    await graph.frameAll(page);
    assert.ok(
      Math.abs((await left("trees_2")) - (await left("low_2")) - (await left("trees")) + (await left("low"))) < 1,
    );
    assert.equal((await saved()).instances, 2 * original.instances);
    await press(page, "Control+z");
    await save(page);
    assert.deepEqual(await filesOf(folder), { "world.toml": FOREST });
  });

  await t.test("are duplicated, cut and deleted", async () => {
    await selectNode(page, "trees");
    await press(page, "Control+d");
    await node(page, "trees_2").waitFor();
    assert.equal((await saved()).instances, 2 * original.instances);
    await press(page, "Control+x");
    await node(page, "trees_2").waitFor({ state: "detached" });
    assert.equal((await saved()).digest, original.digest);
    await selectNode(page, "trees");
    await press(page, "Delete");
    assert.equal((await saved()).instances, 0);
    await press(page, "Control+z");
  });

  await t.test("are bypassed from their menu", async () => {
    await node(page, "low").getByText("low", { exact: true }).click({ button: "right" });
    await page.getByRole("menuitem", { name: "Bypass" }).click();
    await node(page, "low").getByText("bypassed").waitFor();
    const unfiltered = await built(await makeWorld(t, FOREST.replace('"@low"', '"@seeds"')));
    assert.ok(unfiltered.instances > original.instances);
    assert.equal((await saved()).instances, unfiltered.instances);
    await press(page, "b");
    assert.equal((await saved()).digest, original.digest);
  });

  await t.test("are renamed and collapsed, and nothing in the world moves", async () => {
    await selectNode(page, "seeds");
    await graph.renameSelected(page, "sown");
    assert.equal((await saved()).digest, original.digest);
    await selectNode(page, "sown", "low");
    await press(page, "Control+g");
    await page.keyboard.type("grove");
    await page.keyboard.press("Enter");
    await node(page, "grove").waitFor();
    assert.equal((await saved()).digest, original.digest);
    assert.match((await filesOf(folder))["graphs/grove.toml"], /sown/);
  });

  await t.test("are entered and left, also by undoing the subgraph", async () => {
    const enter = () => node(page, "grove").getByText("grove", { exact: true }).dblclick();
    await enter();
    await node(page, "low").getByText(`${original.instances} points`).waitFor();
    assert.equal(await node(page, "trees").count(), 0);
    await press(page, "Escape");
    await node(page, "trees").waitFor();
    assert.deepEqual(await graph.selectedNames(page), ["grove"]);
    await enter();
    await node(page, "sown").waitFor();
    await press(page, "Control+z");
    await node(page, "trees").waitFor();
    assert.deepEqual(await page.getByRole("navigation", { name: "Open graph" }).getByRole("button").count(), 1);
  });
});

test("a preset is read-only until it is copied into the world", async (t) => {
  const world = `${FOREST}bushes = { type = "plants", ground = "@ground" }\n`;
  const { page, folder } = await openEditor(t, world);
  await selectNode(page, "bushes");
  await press(page, "Enter");
  await press(page, "Control+a");
  await press(page, "Delete");
  await page.getByText("A preset cannot be changed.").waitFor();
  await page.getByRole("button", { name: "Copy into the world" }).click();
  await page.getByText("graphs/plants.toml", { exact: true }).waitFor();
  await save(page);
  const files = await filesOf(folder);
  assert.equal(files["world.toml"], world);
  assert.match(files["graphs/plants.toml"], /type = "spawn"/);
});
