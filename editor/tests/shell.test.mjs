import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { openEditor, save, settled } from "./support/browser.mjs";
import { graphPanel } from "./support/graph.mjs";
import { GROVE } from "./support/grove.mjs";
import { control, savedText, setField, sidePanel } from "./support/inspector.mjs";

const withRelief = (relief) => GROVE.replace("default = 6", `default = ${relief}`);

test("the shell", async (t) => {
  const { page, folder, server } = await openEditor(t, GROVE);
  const file = join(folder, "world.toml");
  const banner = (text) => page.getByRole("alert").filter({ hasText: text });

  await t.test("marks unsaved work, and undoes and redoes it", async () => {
    await setField(page, "relief", 9);
    assert.equal(await page.title(), "• world – Croft");
    await page.keyboard.press("Control+z");
    await page.getByRole("img", { name: "Unsaved" }).waitFor({ state: "detached" });
    await page.keyboard.press("Control+Shift+z");
    assert.equal(await savedText(page, folder), withRelief(9));
    assert.equal(await page.title(), "world – Croft");
  });

  await t.test("lists the shortcuts", async () => {
    await page.keyboard.press("?");
    await page.getByRole("dialog", { name: "Shortcuts" }).getByText("Ctrl+S", { exact: true }).waitFor();
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
  });

  await t.test("maximises the graph, and remembers the sizes of panes", async () => {
    const before = await graphPanel(page).boundingBox();
    await page.getByRole("button", { name: "Maximise the graph" }).click();
    assert.ok((await graphPanel(page).boundingBox()).height > 2 * before.height);
    const { x } = await sidePanel(page).boundingBox();
    await page.mouse.move(x, 400);
    await page.mouse.down();
    await page.mouse.move(x - 100, 400);
    await page.mouse.up();
    await page.waitForFunction(() => /\[6\d/.test(localStorage.getItem("react-resizable-panels:croft.columns")));
    await page.reload();
    await settled(page);
    assert.ok(Math.abs((await sidePanel(page).boundingBox()).x - (x - 100)) < 3);
  });

  await t.test("shows a broken file's error, and keeps the last good world", async () => {
    await writeFile(file, `${withRelief(9)}[nodes\n`);
    await banner(/world\.toml:31 cannot be read/).waitFor();
    assert.equal(await control(page, "relief").getAttribute("aria-valuenow"), "9");
    await writeFile(file, withRelief(9));
    await banner("cannot be read").waitFor({ state: "detached" });
  });

  await t.test("lets either side of a conflict be kept", async () => {
    for (const [choice, mine, theirs, kept] of [
      ["Keep mine", 10, 11, 10],
      ["Take the disk's", 12, 13, 13],
    ]) {
      await setField(page, "relief", mine);
      await writeFile(file, withRelief(theirs));
      await banner("both here and on disk").getByRole("button", { name: choice }).click();
      await save(page);
      assert.equal(await readFile(file, "utf8"), withRelief(kept));
      assert.equal(await control(page, "relief").getAttribute("aria-valuenow"), String(kept));
    }
  });

  await t.test("says when the server has gone", async () => {
    await server.kill();
    await banner("Your unsaved work is kept").waitFor();
  });
});
