import assert from "node:assert/strict";
import test from "node:test";
import { openEditor, save } from "./support/browser.mjs";
import { measured, near } from "./support/built.mjs";
import { chooseMode, clickAt, dragBetween, planned, planWorld, takeWallTool } from "./support/plans.mjs";
import { built, filesOf } from "./support/server.mjs";
import { hueAt, pointAt, SMALL_WINDOW } from "./support/viewport.mjs";

async function saved(page, folder) {
  await save(page);
  return measured(folder);
}

async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
  await planned(page);
}

test("walls are clicked, typed, dragged and deleted, each in one step of undo", async (t) => {
  const { page, folder } = await openEditor(t, planWorld("2"), SMALL_WINDOW);
  await takeWallTool(page);
  await chooseMode(page, "Chain of walls");
  await clickAt(page, [3, 20]);
  await press(page, "Escape");
  await clickAt(page, [8.1, 9.9]);
  await pointAt(page, [14.1, 10.2]);
  assert.deepEqual(await page.getByLabel("Length").allTextContents(), ["6 m"]);
  await press(page, "9", ".", "3", "Enter");
  await clickAt(page, [17.4, 18.1]);
  await clickAt(page, [8.05, 18.1]);
  await clickAt(page, [8.2, 10.1]);
  const room = await saved(page, folder);
  near([...room.low.slice(0, 2), ...room.high], [7.85, 9.85, 17.45, 18.15, 5]);

  await chooseMode(page, "Window");
  await clickAt(page, [12, 10]);
  near(room.volume - (await saved(page, folder)).volume, 1.2 * 1.2 * 0.3);
  await chooseMode(page, "Select and move");
  await dragBetween(page, [12, 10], [17.3, 14]);
  await page.getByRole("slider", { name: "Width" }).click();
  await press(page, "Control+a", "2", "Enter");
  near(room.volume - (await saved(page, folder)).volume, 2 * 1.2 * 0.3);
  await dragBetween(page, [17.3, 11.6], [20.4, 11.6]);
  await dragBetween(page, [8, 18], [6.1, 21.9]);
  const moved = await saved(page, folder);
  near(moved.high[0], 20.45, 0.01);
  assert.match((await filesOf(folder))["walls/house/walls.toml"], /\[6, 22, 2\]/);
  await clickAt(page, [20.3, 14]);
  await press(page, "Delete");
  near((await saved(page, folder)).volume - moved.volume, 2 * 1.2 * 0.3);
  await clickAt(page, [12, 10]);
  await press(page, "Delete");
  assert.doesNotMatch((await filesOf(await save(page).then(() => folder)))["walls/house/walls.toml"], /closed/);

  await press(page, ...Array(7).fill("Control+z"));
  near((await saved(page, folder)).volume, room.volume);
  await press(page, "Control+z");
  assert.equal((await saved(page, folder)).volume, 0);
});

test("a reference image is uploaded, scaled by two points, moved and traced, and no build reads it", async (t) => {
  const { page, folder } = await openEditor(t, planWorld("0"), SMALL_WINDOW);
  const { digest } = await built(folder);
  // Its north-west quarter is red, and the rest blue.
  const picture = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 200, height: 100 });
    const context = canvas.getContext("2d");
    Object.assign(context, { fillStyle: "#00f" }).fillRect(0, 0, 200, 100);
    Object.assign(context, { fillStyle: "#f00" }).fillRect(0, 0, 100, 50);
    return canvas.toDataURL().split(",")[1];
  });
  await takeWallTool(page);
  await chooseMode(page, "Reference image");
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Upload an image" }).click();
  await (await chooser).setFiles({
    name: "Old farm.png",
    mimeType: "image/png",
    buffer: Buffer.from(picture, "base64"),
  });
  const width = Number(await page.getByRole("slider", { name: "Width" }).getAttribute("aria-valuenow"));
  await page.getByRole("button", { name: "Scale by two points" }).click();
  await clickAt(page, [16, 16]);
  await clickAt(page, [16 - width / 2, 16]);
  await press(page, "8", "Enter");
  await dragBetween(page, [15, 15], [13, 12]);
  const hues = [];
  for (const place of [
    [6.6, 16.4],
    [13.4, 13.6],
    [14.6, 13.6],
    [21.4, 9.6],
  ]) {
    hues.push(await hueAt(page, place));
  }
  assert.deepEqual(hues, ["red", "red", "blue", "blue"]);
  await save(page);
  const files = await filesOf(folder);
  assert.equal(files["reference/Old_farm.png"], atob(picture));
  near(Number(files["reference.toml"].match(/width = (.*)/)[1]), 16, 0.2);
  assert.equal((await built(folder)).digest, digest);

  await chooseMode(page, "Room");
  await dragBetween(page, [6, 17], [14, 13]);
  const { low, high } = await saved(page, folder);
  near([...low.slice(0, 2), ...high], [5.85, 12.85, 14.15, 17.15, 3]);
  await press(page, ...Array(4).fill("Control+z"));
  await save(page);
  assert.deepEqual(Object.keys(await filesOf(folder)), ["world.toml"]);
});
