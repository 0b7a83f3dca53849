import assert from "node:assert/strict";
import test from "node:test";
import { openEditor, save } from "./support/browser.mjs";
import { instancesOf, measured, near } from "./support/built.mjs";
import {
  dataOf,
  dragBetween,
  planned,
  planWorld,
  takeWallTool,
  untilWalker,
  walkFrom,
  walkUntilStopped,
} from "./support/plans.mjs";
import { post } from "./support/stream.mjs";
import { lookDown, SMALL_WINDOW } from "./support/viewport.mjs";

const RADIUS = 0.3;

test("draw a room, be stopped by its wall, cut a door while walking, and walk through", async (t) => {
  const { page, folder } = await openEditor(t, planWorld("x / 10"), SMALL_WINDOW);
  await takeWallTool(page);
  await dragBetween(page, [10, 14], [18, 19]);
  await save(page);
  const shut = await measured(folder);
  await walkFrom(page, [14, 11]);
  near(await walkUntilStopped(page, "w"), [14, 14 - 0.15 - RADIUS, 1.3], 0.1);
  await page.keyboard.press("e");
  await planned(page);
  await page.keyboard.down("w");
  await untilWalker(page, "y", 15, 19);
  const [, y, z] = await walkUntilStopped(page, "w");
  near([y, z], [19 - 0.15 - RADIUS, 1.4], 0.01);
  await page.keyboard.press("Escape");
  await page.getByRole("toolbar", { name: "What to draw" }).waitFor();
  assert.equal((await dataOf(page, "camera")).mode, "top");
  await save(page);
  near(shut.volume - (await measured(folder)).volume, 1 * 2.1 * 0.3);
});

test("a tree's collider stops the walker, and collision follows another client's edits", async (t) => {
  const things = `spot = { type = "points", at = [[16, 16, 0]], surface = "@ground" }
tree = { type = "spawn", points = "@spot", assets = "trunk" }`;
  const { page, folder, server } = await openEditor(t, planWorld("0", things), SMALL_WINDOW);
  const set = (node, key, value) => post(server.address, "command", { do: "set", graph: "", node, key: [key], value });
  await lookDown(page);
  await walkFrom(page, [16, 13]);
  near((await walkUntilStopped(page, "w"))[1], 16 - 0.5 - RADIUS, 0.01);
  await set("spot", "at", [[16, 19, 0]]);
  await set("ground", "value", "5");
  await untilWalker(page, "z", 5);
  near((await walkUntilStopped(page, "w")).slice(1), [19 - 0.5 - RADIUS, 5], 0.01);
  await set("ground", "value", "1");
  await untilWalker(page, "z", 1);
  await save(page);
  const [{ x, y, z }] = await instancesOf(folder);
  near([x, y, z], [16, 19, 1]);
});
