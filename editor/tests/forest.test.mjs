import assert from "node:assert/strict";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { openEditor, save, settled } from "./support/browser.mjs";
import { addNode, wire } from "./support/graph.mjs";
import { setField, shownDigest } from "./support/inspector.mjs";
import { built, croft, filesOf } from "./support/server.mjs";

const EMPTY = "# Nothing yet.\nformat = 1\n\n[world]\nbounds = [0, 0, 128, 128]\nspacing = 2\n";

test("a forest made by mouse and keyboard builds as shown, and undoes to nothing", async (t) => {
  const { folder, page } = await openEditor(t, EMPTY);
  const before = await filesOf(folder);

  await addNode(page, "noise", { name: "ground", place: [0.08, 0.2] });
  await setField(page, "wavelength", 120);
  await setField(page, "range high", 30);
  await addNode(page, "terrain", { place: [0.3, 0.05] });
  await addNode(page, "scatter", { name: "seeds", place: [0.3, 0.55] });
  await setField(page, "density", 0.03);
  await addNode(page, "filter", { name: "low", place: [0.55, 0.4] });
  await setField(page, "where", "z < 16");
  await addNode(page, "spawn", { name: "trees", place: [0.8, 0.4] });
  await wire(page, "ground", ["terrain", "height"]);
  await wire(page, "ground", ["seeds", "surface"]);
  await wire(page, "seeds", ["low", "points"]);
  await wire(page, "low", ["trees", "points"]);
  await save(page);

  const { digest, instances } = await built(folder);
  assert.equal(await shownDigest(page), digest);
  await page.locator(`.viewport[data-instances="${instances}"]`).waitFor();
  const out = join(folder, "../out");
  await croft("build", folder, "-o", out, "--format", "csv");
  const rows = (await filesOf(out))["instances.csv"].trim().split(/\r?\n/).slice(1);
  assert.ok(rows.length > 50 && rows.length < 450, `${rows.length} trees`);
  assert.ok(rows.map((row) => Number(row.split(",")[4])).every((z) => z > 0 && z < 16));

  // A batch build into a folder that has lost a file is the same again.
  await rm(join(out, "instances.csv"));
  assert.equal(JSON.parse(await croft("build", folder, "-o", out, "--format", "csv", "--json")).digest, digest);

  while (await page.getByRole("button", { name: /^Undo/ }).isEnabled()) {
    await page.keyboard.press("Control+z");
    await settled(page);
  }
  await save(page);
  assert.deepEqual(await filesOf(folder), before);
});
