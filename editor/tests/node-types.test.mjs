import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { openEditor } from "./support/browser.mjs";
import { selectNode } from "./support/graph.mjs";
import { sidePanel } from "./support/inspector.mjs";
import { croft } from "./support/server.mjs";

test("every type of node has a field for each of its settings", async (t) => {
  const { nodes: types } = JSON.parse(await croft("nodes", "--json"));
  const worldOf = ({ name, example }) => `format = 1\n[nodes.it]\ntype = "${name}"\n${example}\n`;
  const { page, folder } = await openEditor(t, worldOf(types[0]), { width: 900, height: 600 });
  await selectNode(page, "it");
  for (const type of types) {
    await writeFile(join(folder, "world.toml"), worldOf(type));
    await sidePanel(page).locator(".sort").getByText(type.name, { exact: true }).waitFor();
    const labels = await sidePanel(page)
      .locator(".field")
      .evaluateAll((fields) =>
        fields.filter((field) => field.querySelector(".control > *")).map((field) => field.ariaLabel),
      );
    const declared = [...type.inputs, ...type.parameters].map(({ name }) => name);
    assert.deepEqual(labels.slice(0, declared.length), declared, type.name);
  }
});
