import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";
import { openEditor, save, settled } from "./support/browser.mjs";
import { instancesOf } from "./support/built.mjs";
import { dragBetween, openSimpleFromAbove } from "./support/drawing.mjs";
import { selectNode } from "./support/graph.mjs";
import { openTab, setField } from "./support/inspector.mjs";
import { project } from "./support/server.mjs";
import { drawn, SMALL_WINDOW, slopeWorld } from "./support/viewport.mjs";

const WORLD = `${slopeWorld().replace('points = "@low"', 'points = "@mine"')}aged = { type = "set", points = "@low", values = { age = "y" } }
mine = { type = "below", points = "@aged" }
`;

const script = (body, top = "") => `${top} node.summary("Keeps <b>low</b> points.")
node.param("by", "attribute", { default = "y", of = "points" }) node.param("limit", "float", { default = 64, min = 0, max = 64 })
node.each_point(function(point)
${body}
end)`;

test("a script is a node like any other, and the editor outlives its faults", async (t) => {
  const files = { "world.toml": WORLD, "scripts/below.lua": script("return point[params.by] < params.limit") };
  const { page, folder } = await openEditor(t, files, SMALL_WINDOW);
  const rewrite = (text) => writeFile(join(folder, "scripts/below.lua"), text);
  const shows = (count) => page.locator(`.viewport[data-instances="${count}"]`).waitFor();
  const all = await instancesOf(folder);
  const south = all.filter(({ y }) => y < 20).length;

  await t.test("its declaration makes its inspector", async () => {
    await selectNode(page, "mine");
    await page.getByRole("tabpanel").getByText("Keeps <b>low</b> points.").waitFor();
    await page.getByRole("tabpanel").locator("input[aria-label=by]").fill("a");
    await page.getByLabel("Suggestions").getByRole("option", { name: "age" }).click();
    await page.keyboard.press("Enter");
    await setField(page, "limit", 20);
    await shows(south);
    await save(page);
    assert.match(await readFile(join(folder, "world.toml"), "utf8"), /by = "age"/);
  });

  for (const [name, text, words] of [
    ["an endless loop", script("while true do end"), "a loop that never ends"],
    ["a global counter", script("count = (count or 0) + 1"), 'sets the global "count"'],
    ["an endless loop in pcall", script("while true do pcall(function() while true do end end) end"), "never ends"],
    ["a memory hog", script("local all = {} while true do all[#all + 1] = {} end"), "more than 64 MiB"],
    ["too short a reach", script("inputs.points:near(point, 5)"), "declare reach = 5"],
    ["a loop as it loads", script("", "while true do end"), "a loop that never ends"],
  ]) {
    await t.test(`${name} is told, and the last good world stays`, async () => {
      await rewrite(text);
      await page.getByText(words).first().waitFor();
      await page
        .getByText(/scripts\/below\.lua:[14]/)
        .first()
        .waitFor();
      assert.equal((await drawn(page)).instances, south);
    });
  }

  await t.test("it reloads when it is saved", async () => {
    await rewrite(script("return point[params.by] >= params.limit"));
    await shows(all.length - south);
  });
});

test("a prefab is dragged in from the palette, and tuned there", async (t) => {
  const files = {
    "world.toml": slopeWorld({ density: 0 }),
    "scripts/stack.lua": await readFile(join(project, "lua/prefab.lua")),
  };
  const { page, folder } = await openEditor(t, files, SMALL_WINDOW);
  await openSimpleFromAbove(page);
  await openTab(page, "Palette");
  await dragBetween(page, page.getByRole("tabpanel").getByText(/^stack$/i), [20, 20]);
  await settled(page);
  await setField(page, "Count", 5);
  await save(page);
  const parts = await instancesOf(folder);
  assert.deepEqual(parts.map(({ z }) => Math.round(z)).sort(), [5, 6, 7, 8, 9]);
  assert.ok(parts.every(({ asset, x }) => asset === "tree" && Math.abs(x - 20) < 0.3));
});
