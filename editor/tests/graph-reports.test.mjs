import assert from "node:assert/strict";
import test from "node:test";
import { openEditor, save } from "./support/browser.mjs";
import { FOREST, SETTINGS } from "./support/forest.mjs";
import * as graph from "./support/graph.mjs";
import { filesOf } from "./support/server.mjs";

const { node, press, selectNode } = graph;

test("a filter that passes nothing has the warning, and a raster has its picture", async (t) => {
  const { page } = await openEditor(t, FOREST.replace("< 10", "< -5"));
  await graph.frameAll(page);
  await node(page, "low").getByRole("note", { name: "Warning" }).waitFor();
  await node(page, "low").getByText("0 points", { exact: true }).waitFor();
  assert.equal(await node(page, "seeds").getByRole("note").count(), 0);
  const shades = await node(page, "ground")
    .locator("canvas")
    .evaluate(
      (picture) => new Set(picture.getContext("2d").getImageData(0, 0, picture.width, picture.height).data).size,
    );
  assert.ok(shades > 50);
});

test("a problem inside a subgraph shows on the node that uses it, and on its own", async (t) => {
  const { page } = await openEditor(t, {
    "world.toml": `${SETTINGS}[nodes]\nhills = { type = "bumps" }\ninner = { type = "noise" }\n`,
    "graphs/bumps.toml": `format = 1\n[outputs]\nheight = "@inner"\n[nodes]\ninner = { type = "noise", octavs = 2 }\n`,
  });
  const error = (name) => node(page, name).getByRole("note", { name: "Error" });
  assert.match(await error("hills").textContent(), /octavs/);
  assert.equal(await error("inner").count(), 0);
  await selectNode(page, "hills");
  await press(page, "Enter");
  assert.match(await error("inner").textContent(), /did you mean "octaves"/);
});

test("names and notes that look like markup or code stay text", async (t) => {
  const odd = `<img src=x onerror="alert(1)">`;
  const world = `${SETTINGS}
[nodes]
# <b>bold</b> &amp; more
'${odd}' = { type = "noise" }
__proto__ = { type = "slope" }
`;
  const { page, folder } = await openEditor(t, world);
  await node(page, odd).getByText("<b>bold</b> &amp; more").waitFor();
  await graph.wire(page, odd, ["__proto__", "terrain"]);
  await selectNode(page, "__proto__");
  await press(page, "n");
  await page.keyboard.type("<script>x</script>");
  await page.keyboard.press("Enter");
  await node(page, "__proto__").getByText("<script>x</script>").waitFor();
  assert.equal(await graph.graphPanel(page).locator("img, b, script").count(), 0);
  await save(page);
  assert.match((await filesOf(folder))["world.toml"], /# <script>x<\/script>\n__proto__ = .*terrain = .@.?<img/);
});
