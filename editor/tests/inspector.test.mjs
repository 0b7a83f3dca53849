import assert from "node:assert/strict";
import { test } from "node:test";
import { openEditor } from "./support/browser.mjs";
import { node, selectNode } from "./support/graph.mjs";
import { GROVE } from "./support/grove.mjs";
import { control, openTab, press, savedText, setField, sidePanel } from "./support/inspector.mjs";

test("a preset's settings take the widgets of their uses, and its insides cannot be changed", async (t) => {
  const world = `${GROVE}\n[nodes.shrubs]\ntype = "plants"\nground = "@ground"\n`;
  const { page, folder } = await openEditor(t, world);
  await selectNode(page, "shrubs");
  await setField(page, "assets bush", 2);
  await setField(page, "scale high", 2);
  assert.match(await savedText(page, folder), /"@ground"\nassets = \{ bush = 2 \}\nscale = \[0.7, 2\]\n$/);
  await node(page, "shrubs").dblclick();
  await sidePanel(page).getByText("Parameters of plants").waitFor();
  assert.equal(await control(page, "density").getAttribute("aria-readonly"), "true");
  assert.ok(await sidePanel(page).getByRole("button", { name: "Add to assets" }).isDisabled());
});

test("markup in names, help and errors stays text", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const world = `format = 1
[params]
"${markup}" = { default = 1, doc = "<b>${markup}</b>" }
__proto__ = { default = { constructor = 1, __proto__ = 2 } }
[assets]
"${markup}" = { primitive = "box" }
[nodes]
# ${markup}
"${markup}" = { type = "noise", "<b>" = "${markup}" }
`;
  const { page, folder } = await openEditor(t, world);
  const assertShown = async (place, text) => {
    await place.getByText(text).first().waitFor();
    assert.equal(await page.locator('img[src="x"], aside b, footer b').count(), 0);
  };
  await assertShown(sidePanel(page), `<b>${markup}</b>`);
  await setField(page, "__proto__ __proto__", 5);
  await openTab(page, "Assets");
  await assertShown(sidePanel(page), markup);
  await page.getByRole("button", { name: /1 problem/ }).click();
  const problems = page.getByRole("region", { name: "Problems and warnings" });
  await assertShown(problems, 'has no parameter "<b>"');
  await problems.getByRole("button", { name: /world\.toml:9/ }).click();
  assert.equal(await control(page, "Name").inputValue(), markup);
  await assertShown(sidePanel(page), 'has no parameter "<b>"');
  assert.equal(await savedText(page, folder), world.replace("__proto__ = 2", "__proto__ = 5"));
});

test("a problem leads to its node, also inside a subgraph", async (t) => {
  const inner = 'format = 1\n\n[outputs]\nout = "@ground"\n\n[nodes]\nground = { type = "noise", octavs = 2 }\n';
  const files = { "world.toml": `${GROVE}\n[nodes.use]\ntype = "hills"\n`, "graphs/hills.toml": inner };
  const { page, folder } = await openEditor(t, files);
  await page.getByRole("button", { name: /1 problem/ }).click();
  await page.getByRole("button", { name: /graphs\/hills\.toml:7/ }).click();
  await sidePanel(page).getByText('did you mean "octaves"').waitFor();
  await press(page, "Remove octavs");
  assert.equal(await savedText(page, folder, "graphs/hills.toml"), inner.replace(", octavs = 2", ""));
  await page.getByRole("button", { name: /0 problems/ }).waitFor();
});
