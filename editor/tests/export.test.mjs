import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { openEditor } from "./support/browser.mjs";
import { GROVE } from "./support/grove.mjs";
import { setField } from "./support/inspector.mjs";
import { croft, filesOf } from "./support/server.mjs";

test("the export dialog", async (t) => {
  const { page, folder } = await openEditor(t, GROVE);
  const dialog = page.getByRole("dialog", { name: "Export" });
  const exportTo = async (name) => {
    await dialog.getByLabel("Folder").fill(name);
    await dialog.getByRole("button", { name: "Export" }).click();
  };
  const assertAsBuilt = async (name, ...options) => {
    await exportTo(name);
    await dialog.getByText(new RegExp(`^Exported .*${name}`)).waitFor();
    const expected = join(folder, "..", name);
    await croft("build", folder, "-o", expected, "--format", "glb,csv", "--set", "relief=9", ...options);
    const files = await filesOf(join(folder, name));
    assert.ok(files["world.glb"] && files["instances.csv"]);
    assert.deepEqual(files, await filesOf(expected));
  };
  await setField(page, "relief", 9);
  await page.getByRole("button", { name: "Export" }).click();
  await dialog.getByLabel("csv").check();

  await t.test("writes the bytes that croft build does, unsaved changes included", () => assertAsBuilt("out"));

  await t.test("builds a region", async () => {
    await dialog.getByRole("button", { name: "Region" }).click();
    await dialog.getByLabel("East").fill("32");
    await assertAsBuilt("part", "--region=0,0,32,64");
  });

  await t.test("is cancelled, and leaves the previous output whole", async () => {
    const before = await filesOf(join(folder, "part"));
    await dialog.getByLabel("glb").uncheck();
    await dialog.getByLabel("East").fill("100000");
    await dialog.getByLabel("North").fill("100000");
    await exportTo("part");
    await dialog.getByRole("button", { name: "Cancel" }).click();
    await dialog.getByText("Cancelled").waitFor();
    assert.deepEqual(await filesOf(join(folder, "part")), before);
  });

  await t.test("says why a folder outside the world's is refused", async () => {
    await exportTo("../elsewhere");
    await dialog.getByRole("listitem").filter({ hasText: "elsewhere" }).waitFor();
    await assert.rejects(filesOf(join(folder, "../elsewhere")), { code: "ENOENT" });
  });
});
