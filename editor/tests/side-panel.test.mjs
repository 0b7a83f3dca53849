import assert from "node:assert/strict";
import { test } from "node:test";
import { openEditor } from "./support/browser.mjs";
import { selectNode } from "./support/graph.mjs";
import { GROVE } from "./support/grove.mjs";
import {
  addNamed,
  choose,
  fieldAction,
  openTab,
  press,
  savedText,
  setField,
  shownDigest,
  sidePanel,
} from "./support/inspector.mjs";
import { built } from "./support/server.mjs";

test("the world's own tables", async (t) => {
  const model = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
  const { page, folder } = await openEditor(t, { "world.toml": GROVE, "models/sail.obj": model });
  const saved = () => savedText(page, folder);

  await t.test("parameters are added, described and deleted", async () => {
    await addNamed(page, "Add a parameter", "gap");
    await setField(page, "max", 9);
    await setField(page, "doc", "Between trees");
    await fieldAction(page, "relief", "Delete");
    assert.match(await saved(), /\[params\]\ngap = \{ default = 1, max = 9, doc = "Between trees" \}\n/);
    assert.match(await saved(), /^range = \[0, 6\]$/m);
  });

  await t.test("assets come from the library, a primitive or a file", async () => {
    await openTab(page, "Assets");
    await choose(page, "Add: Primitive", "wedge");
    await sidePanel(page).getByLabel("Pick color").fill("#336699");
    await choose(page, "Add: Library", "fern");
    await choose(page, "Add: File", "models/sail.obj");
    const text = await saved();
    assert.match(text, /^wedge = \{ primitive = "wedge", size = \[2, 2, 2\], color = "#336699" \}$/m);
    assert.match(text, /^fern = \{ primitive = "cone",.* collider = "none" \}$/m);
    assert.match(text, /^sail = \{ file = "models\/sail.obj" \}$/m);
    await press(page, "Remove wedge");
    assert.doesNotMatch(await saved(), /wedge/);
  });

  await t.test("a material is declared and laid on the terrain", async () => {
    await openTab(page, "Materials");
    await addNamed(page, "Add a material", "moss");
    await setField(page, "mottle", 0.2);
    await selectNode(page, "land");
    await addNamed(page, "Add to materials", "moss");
    assert.match(await saved(), /^moss = \{ color = "#7a8450", mottle = 0.2 \}$/m);
    assert.match(await saved(), /^materials = \{ moss = 1 \}$/m);
    assert.equal(await shownDigest(page), (await built(folder)).digest);
  });
});
