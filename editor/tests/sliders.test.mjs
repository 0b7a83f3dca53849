import assert from "node:assert/strict";
import { test } from "node:test";
import { openEditor, settled } from "./support/browser.mjs";
import { press as pressOverGraph, selectNode } from "./support/graph.mjs";
import { GROVE } from "./support/grove.mjs";
import {
  control,
  fieldAction,
  openTab,
  press,
  savedText,
  setField,
  shownDigest,
  startDrag,
  typeInField,
} from "./support/inspector.mjs";
import { built, makeWorld } from "./support/server.mjs";

const withDensity = (density) => GROVE.replace("density = 0.01", `density = ${density}`);

test("sliders", async (t) => {
  const { page, folder } = await openEditor(t, GROVE);
  const original = (await built(folder)).digest;
  const density = control(page, "density");
  const undo = async () => {
    await page.keyboard.press("Control+z");
    await settled(page);
  };
  const assertUntouched = async () => {
    assert.equal(await shownDigest(page), original);
    assert.equal(await savedText(page, folder), GROVE);
    assert.ok(await page.getByRole("button", { name: /^Undo/ }).isDisabled());
  };
  await selectNode(page, "seeds");

  await t.test("a drag changes the world before it ends, and is one step of undo", async (t) => {
    await startDrag(page, density, 40);
    const during = await shownDigest(page);
    const value = await density.getAttribute("aria-valuenow");
    assert.ok(Number(value) > 0.01);
    assert.equal(during, (await built(await makeWorld(t, withDensity(value)))).digest);
    await page.mouse.up();
    assert.equal(await savedText(page, folder), withDensity(value));
    await undo();
    await assertUntouched();
  });

  await t.test("Escape takes a drag back, and the rest of it does nothing", async () => {
    await startDrag(page, density, 40);
    assert.notEqual(await shownDigest(page), original);
    await page.keyboard.press("Escape");
    await page.mouse.move(1400, 300);
    await page.mouse.up();
    await assertUntouched();
    assert.equal(await density.getAttribute("aria-valuenow"), "0.01");
  });

  await t.test("a drag stops at the limit", async () => {
    await startDrag(page, density, -600);
    await page.mouse.up();
    assert.equal(await savedText(page, folder), withDensity(0));
    await undo();
  });

  await t.test("a number beyond the limits is refused, and Escape drops what is typed", async () => {
    await setField(page, "density", -1);
    await page.getByRole("alert").getByText("give a number from 0 to 10,000").waitFor();
    await typeInField(page, "density", "0.5");
    await page.keyboard.press("Escape");
    await assertUntouched();
  });

  await t.test("Ctrl+S saves what is being typed", async () => {
    await typeInField(page, "density", "0.02");
    assert.equal(await savedText(page, folder), withDensity(0.02));
    await undo();
  });

  await t.test("Expose makes a parameter, whose slider stays with the setting", async () => {
    await fieldAction(page, "density", "Expose");
    assert.equal(await shownDigest(page), original);
    await setField(page, "$seeds_density", 0.03);
    const text = await savedText(page, folder);
    assert.match(text, /^density = "\$seeds_density" {3}# sparse$/m);
    assert.match(text, /^seeds_density = \{ default = 0\.03, min = 0, max = 10000, doc = "Points for each/m);
    await fieldAction(page, "density", "Unbind");
    assert.match(await savedText(page, folder), /^density = 0\.03 {3}# sparse$/m);
  });

  await t.test("Reset takes the key out", async () => {
    await press(page, "Reset density");
    assert.doesNotMatch(await savedText(page, folder), /^density = 0/m);
  });

  await t.test("the arrow keys step a parameter", async () => {
    await openTab(page, "Parameters");
    await control(page, "relief").focus();
    for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) {
      await page.keyboard.press(key);
    }
    assert.match(await savedText(page, folder), /relief = \{ default = 6\.4,/);
  });
});

test("after twenty changes in the middle of a build and a deletion, the last state wins", async (t) => {
  const spare = `
[nodes.crowd]
type = "scatter"
density = 20

[nodes.none]
type = "filter"
points = "@crowd"
where = "x < 0.05"
`;
  const extra = '\n[nodes.extra]\ntype = "spawn"\npoints = "@none"\nassets = "pine"\ncell_size = 32\n';
  const { page, folder } = await openEditor(t, GROVE + spare + extra);
  await selectNode(page, "extra");
  await control(page, "cell_size").focus();
  for (let change = 0; change < 20; ++change) {
    await page.keyboard.press("ArrowUp");
  }
  await pressOverGraph(page, "Delete");
  assert.equal(await shownDigest(page), (await built(await makeWorld(t, GROVE))).digest);
  assert.equal((await savedText(page, folder)).trimEnd(), (GROVE + spare).trimEnd());
});
