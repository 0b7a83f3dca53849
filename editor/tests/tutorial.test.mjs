// Follows docs/tutorial.md. If CROFT_PICTURES names a folder, its pictures are taken too.

import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { openPage, save, settled } from "./support/browser.mjs";
import { addLayer, button, dial, stroke } from "./support/brushes.mjs";
import { instancesOf, measured, rasterOf } from "./support/built.mjs";
import { clickAt, listed, openSimpleFromAbove } from "./support/drawing.mjs";
import * as plans from "./support/plans.mjs";
import { croft, filesOf, makeWorld, startServer } from "./support/server.mjs";
import { drawn, pressInView, SMALL_WINDOW } from "./support/viewport.mjs";

const PICTURES = process.env.CROFT_PICTURES;
const places = (text) => text.split(" ").map((place) => place.split(",").map(Number));

/** Each has its corners, its door, and its windows. */
const HOUSES = [
  "138,128 147,135 142,128 145,128 147,131",
  "108,126 116,136 116,131 112,126",
  "134,142 144,149 134,146 139,142",
];

async function picture(page, name) {
  if (PICTURES) {
    await drawn(page);
    await page.screenshot({ path: join(PICTURES, `tutorial-${name}.png`) });
  }
}

async function drawCurve(page, kind, through) {
  await page.getByLabel("What it is").selectOption(kind);
  await clickAt(page, ...places(through));
  await page.keyboard.press("Enter");
  await listed(page);
  await pressInView(page, "Escape");
}

async function drawHouses(page) {
  await plans.takeWallTool(page);
  for (const [from, to, door, ...windows] of HOUSES.map(places)) {
    await plans.chooseMode(page, "Room");
    await plans.dragBetween(page, from, to);
    for (const place of [door, ...windows]) {
      await plans.chooseMode(page, place === door ? "Door" : "Window");
      await plans.clickAt(page, place);
    }
  }
}

test("the tutorial leads from an empty world to a hamlet by a river that can be walked", async (t) => {
  const folder = join(await makeWorld(t, {}), "../hamlet");
  await croft("new", folder, "--empty");
  const window = PICTURES ? { width: 1280, height: 800 } : SMALL_WINDOW;
  const page = await openPage(t, (await startServer(t, folder)).address, window);
  await openSimpleFromAbove(page);

  await pressInView(page, "u");
  await dial(page, "Size", 60);
  await stroke(page, ...places("20,235 100,245 200,240 250,200"));
  await stroke(page, ...places("30,230 80,235"));
  await stroke(page, ...places("20,20 70,10"));
  await picture(page, "sculpt");

  await pressInView(page, "c");
  await drawCurve(page, "River", "2,120 50,95 105,108 160,88 205,102 254,85");
  await drawCurve(page, "Road", "150,14 135,60 129,110 126,150 85,172 3,165");
  await drawCurve(page, "Fence", "156,118 186,118 186,142 156,142 156,118");
  await picture(page, "curves");

  await pressInView(page, "p");
  await addLayer(page, "Forest");
  await dial(page, "Size", 35);
  await stroke(page, ...places("15,215 120,215 240,190"));
  await stroke(page, ...places("15,45 85,45"));
  await addLayer(page, "Meadow");
  await dial(page, "Size", 14);
  await stroke(page, ...places("165,130 180,130"));
  await addLayer(page, "Path");
  await dial(page, "Size", 1.5);
  await stroke(page, ...places("128,124 142,124 142,128"));
  await picture(page, "paint");

  await drawHouses(page);
  await picture(page, "walls");

  await plans.walkFrom(page, [130, 100]);
  await picture(page, "walk");
  await pressInView(page, "Escape");
  await plans.walkFrom(page, [142, 121]);
  const [, y] = await plans.walkUntilStopped(page, "w");
  assert.ok(y > 134 && y < 135, "the walker goes in at the door, and up to the far wall");
  await page.keyboard.press("Escape");

  if (PICTURES) {
    await pressInView(page, "y");
    await page.getByRole("button", { name: /^Orbit/ }).click();
    await page.mouse.move(400, 500);
    await page.mouse.wheel(0, -150);
    await picture(page, "hamlet");
  }

  await save(page);
  await button(page, "Export").click();
  await button(page.getByRole("dialog"), "Export").click();
  await page.getByText(/^Exported /).waitFor();
  await settled(page);
  assert.ok((await filesOf(folder))["out/world.glb"]);

  const all = await instancesOf(folder);
  const ground = await rasterOf(folder, "land");
  for (const asset of ["spruce", "birch", "fence_post", "tuft"]) {
    assert.ok(
      all.some((one) => one.asset === asset),
      asset,
    );
  }
  assert.ok(ground(50, 235) > 10 && ground(105, 108) < -0.5, "there is a hill, and the river has a bed");
  assert.ok((await measured(folder)).vertices.some(([east, north]) => Math.hypot(east - 144, north - 149) < 0.5));
});
