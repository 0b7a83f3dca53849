import assert from "node:assert/strict";
import { test } from "node:test";
import { settled } from "./support/browser.mjs";
import { openTab, sidePanel } from "./support/inspector.mjs";
import { assertNear, YARD } from "./support/instances.mjs";
import { button, click, drag, open, panel } from "./support/instanceTool.mjs";
import { drawn, onScreen, pressInView } from "./support/viewport.mjs";

test("assets are dragged in or clicked into place, and then turned, scaled and lifted", async (t) => {
  const { page, saved } = await open(t, YARD);
  await button(page, "Place").click();
  await page.getByRole("menuitem", { name: "hut" }).click();
  await click(page, { x: 30, y: 40 });
  await page.keyboard.press("Escape");
  const { camera } = await pressInView(page, "2");
  const ring = 68 * camera.metresPerPixel * Math.SQRT1_2;
  await page.keyboard.down("Control");
  await drag(page, [30 + ring, 40 + ring], [30 - ring, 40 + ring]);
  await page.keyboard.up("Control");
  await pressInView(page, "3");
  await drag(page, [30, 40], [30 + 84 * camera.metresPerPixel, 40]);
  await panel(page).getByRole("textbox", { name: "Z", exact: true }).fill("10");
  await page.keyboard.press("Enter");

  await pressInView(page, "Shift+V");
  await openTab(page, "Assets");
  const { metresPerPixel } = (await drawn(page)).camera;
  await sidePanel(page).getByRole("button", { name: "Place boulder" }).hover();
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, [20, 30])), { steps: 3 });
  await page.mouse.move(...(await onScreen(page, [20, 28])), { steps: 2 });
  await page.mouse.up();
  await button(page, "boulder").waitFor();
  const rows = await saved();
  assertNear(
    rows.find(({ asset }) => asset === "boulder"),
    { x: 20, y: 28, z: 5 },
    2 * metresPerPixel,
  );
  const hut = rows.find(({ asset, y }) => asset === "hut" && y > 20);
  assertNear(hut, { x: 30, y: 40, sx: 2, sz: 2 }, 0.2);
  assertNear(hut, { z: 10, yaw: 90 });
});

const GREYBOX = `
[nodes.greybox]
type = "blocks"

[nodes.built]
type = "output_mesh"
meshes = "@greybox"
`;

const SLAB = `format = 1

[blocks.slab]
at = [4, 8, 1]
vertices = [[0, 0, 0], [2, 0, 0], [2, 2, 0], [0, 2, 0], [0, 0, 2], [2, 0, 2], [2, 2, 2], [0, 2, 2]]
faces = [[0, 3, 2, 1], [4, 5, 6, 7], [0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], [3, 0, 4, 7]]
`;

test("an assembly is saved and placed twice, and an edit changes both copies", async (t) => {
  const { page, saved, pixel } = await open(t, { "world.toml": YARD + GREYBOX, "blocks/main.toml": SLAB });
  await pressInView(page, "b");
  await pressInView(page, "Escape");
  await click(page, { x: 5, y: 9 });
  await pressInView(page, "i");
  await drag(page, [5, 5], [20, 20]);
  await button(page, "Save as an assembly…").click();
  await page.keyboard.type("camp");
  await panel(page).getByRole("textbox", { name: "Tags of 2 × post" }).fill("loose");
  await panel(page).getByRole("checkbox", { name: "Each part follows the ground" }).check();
  await button(page, "Pick").click();
  await click(page, { x: 10, y: 10 });
  await button(page, "Save assembly").click();
  await settled(page);
  await button(page, "Place").click();
  await page.getByRole("menuitem", { name: /^camp(?!_)/ }).click();
  await click(page, { x: 10, y: 40 });
  await click(page, { x: 25, y: 50 });
  await button(page, "Done").click();

  await click(page, { x: 14, y: 40 });
  await button(page, "All copies").click();
  await drag(page, [14 + 60 * pixel, 40], [17 + 60 * pixel, 45]);
  const parts = (await saved()).filter(({ part }) => part);
  assert.equal(parts.length, 8);
  for (const [name, x, y] of [
    ["camp_1", 10, 40],
    ["camp_2", 25, 50],
  ]) {
    const [east, ...others] = parts.filter((row) => row.name === name).sort((a, b) => b.x - a.x);
    assertNear(east, { x: x + 7, y, z: (x + 7) / 4, loose: 1 }, 3 * pixel);
    assertNear(
      others.find(({ asset }) => asset === "hut"),
      { x, y, loose: 0 },
      2 * pixel,
    );
  }
});
