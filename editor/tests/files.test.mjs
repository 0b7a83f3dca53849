import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { openEditor, openPage, save, settled } from "./support/browser.mjs";
import { openTab, setField, shownDigest } from "./support/inspector.mjs";
import { built, filesOf, startServer } from "./support/server.mjs";

const WORLD = `# A small wood.
format = 1

[world]
bounds = [0, 0, 128, 128]   # metres
spacing = 4

[params]
amount = { default = 0.01, min = 0, max = 0.1 }   # keep it light

[assets]
pine = { primitive = "cone", size = [3, 3, 8] }

[nodes]
ground = { type = "noise", wavelength = 100, range = [0, 10] }
land = { type = "terrain", height = "@ground" }
seeds = { type = "scatter", surface = "@ground", density = "$amount" }
trees = { type = "spawn", points = "@seeds", assets = "pine" }
`;
const EDITED = WORLD.replace("default = 0.01", "default = 0.02");

const textOf = (folder) => readFile(join(folder, "world.toml"), "utf8");
const write = (folder, text) => writeFile(join(folder, "world.toml"), text);
const showsInstances = (page, count) => page.locator(`.viewport[data-instances="${count}"]`).waitFor();

async function changeAmount(page) {
  await openTab(page, "Parameters");
  await setField(page, "amount", 0.02);
}

test("saving changes only the value, in a file from Windows too", async (t) => {
  const fromWindows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const { folder, page } = await openEditor(t, fromWindows(WORLD));
  await changeAmount(page);
  assert.equal(await textOf(folder), fromWindows(WORLD));
  await save(page);
  assert.deepEqual(Object.keys(await filesOf(folder)), ["world.toml"]);
  assert.equal(await textOf(folder), fromWindows(EDITED));
});

test("a change on disk shows, and a broken file leaves the last good world", async (t) => {
  const { folder, page } = await openEditor(t, WORLD);
  await write(folder, EDITED);
  const { instances, digest } = await built(folder);
  await showsInstances(page, instances);
  assert.equal(await shownDigest(page), digest);

  await write(folder, EDITED.replace("spacing = 4", "spacing = "));
  await page.getByRole("alert").getByText("world.toml:6").waitFor();
  await settled(page);
  await showsInstances(page, instances);
  await page.getByRole("contentinfo").getByText("Showing the last good world").waitFor();

  await write(folder, WORLD);
  await showsInstances(page, (await built(folder)).instances);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("unsaved work survives a closed tab and a killed server", async (t) => {
  const { folder, page, server } = await openEditor(t, WORLD);
  await changeAmount(page);
  const digest = await shownDigest(page);
  const second = await page.context().newPage();
  await page.close();
  await second.goto(server.address);
  assert.equal(await shownDigest(second), digest);

  await server.kill();
  await second.getByText("The connection to Croft is lost").waitFor();
  await second.close();
  assert.equal(await textOf(folder), WORLD);
  const third = await openPage(t, (await startServer(t, folder)).address);
  await third.getByText("has been restored").waitFor();
  await save(third);
  assert.equal(await textOf(folder), EDITED);
  assert.equal((await built(folder)).digest, digest);
});

test("a change on disk to the line that is being edited asks which to keep", async (t) => {
  const { folder, page } = await openEditor(t, WORLD);
  await changeAmount(page);
  await write(folder, WORLD.replace("default = 0.01", "default = 0.03"));
  await page.getByRole("button", { name: "Keep mine" }).click();
  await save(page);
  assert.equal(await textOf(folder), EDITED);
});
