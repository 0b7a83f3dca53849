import assert from "node:assert/strict";
import { test } from "node:test";
import { openEditor } from "./support/browser.mjs";
import { selectNode } from "./support/graph.mjs";
import {
  addAsset,
  addNamed,
  choose,
  control,
  fieldAction,
  press,
  savedText,
  setField,
  sidePanel,
  startDrag,
} from "./support/inspector.mjs";

const WORLD = `format = 1

[world]
bounds = [0, 0, 32, 32]
spacing = 4

[params]
lift = 2

[assets]
pine = { primitive = "cone" }

[nodes.ground]
type = "noise"
octavs = 3

[nodes.picture]
type = "heightmap"
file = "none.png"

[nodes.spots]
type = "points"
at = [[0, 0, 0], { at = [4, 2, 0], yaw = 30 }]

[nodes.marked]
type = "set"
points = "@spots"
values.age = 3   # years

[nodes.ramped]
type = "remap"
input = "@marked"
ramp = [[0, 0], [10, 1]]

[nodes.trees]
type = "spawn"
points = "@ramped"
assets = "pine"

[nodes.crate]
type = "box"

[nodes.worn]
type = "erode"
terrain = "@ground"

[nodes.line]
type = "curve"
through = [[0, 0, 0], [9, 0, 0]]
`;

test("each kind of setting is saved as it was edited", async (t) => {
  const { page, folder } = await openEditor(t, { "world.toml": WORLD, "maps/hills.asc": "" });
  const saved = async (name, ...lines) => {
    const table = (await savedText(page, folder)).split(`[nodes.${name}]\n`)[1].split("\n[")[0].split("\n");
    assert.deepEqual(table.slice(1).filter(Boolean), lines);
  };

  await t.test("integer, choice, range, boolean, and a key that is not known", async () => {
    await selectNode(page, "ground");
    await sidePanel(page).getByText('did you mean "octaves"').waitFor();
    await press(page, "Remove octavs");
    await setField(page, "octaves", 2);
    await setField(page, "fractal", "ridged");
    await setField(page, "range high", "2 * $lift + 1");
    await setField(page, "bypass", true);
    await saved("ground", "octaves = 2", 'fractal = "ridged"', 'range = [0, "2 * $lift + 1"]', "bypass = true");
  });

  await t.test("file and vec2", async () => {
    await selectNode(page, "picture");
    await choose(page, "Choose file", "maps/hills.asc");
    await press(page, "Set origin");
    await setField(page, "origin y", "-12.5 m");
    await saved("picture", 'file = "maps/hills.asc"', "origin = [0, -12.5]");
  });

  await t.test("places keep their other keys", async () => {
    await selectNode(page, "spots");
    await setField(page, "at 2 z", 1);
    await press(page, "Add a place");
    await press(page, "Remove place 1");
    await saved("spots", "at = [{ at = [4, 2, 1], yaw = 30 }, [8, 4, 2]]");
  });

  await t.test("named expressions with completion, and texts", async () => {
    await selectNode(page, "marked");
    await addNamed(page, "Add to values", "tall");
    await control(page, "values tall").click();
    await page.keyboard.press("Control+a");
    for (const typed of ["smoo\t", "0, $l\t", ", @gr\n", ")\n"]) {
      await page.keyboard.type(typed.slice(0, -1));
      await page.keyboard.press(typed.endsWith("\t") ? "Tab" : "Enter");
    }
    await setField(page, "values age", 4);
    await setField(page, "remove", "a, b");
    await saved(
      "marked",
      'points = "@spots"',
      "values.age = 4   # years",
      'values.tall = "smoothstep(0, $lift, @ground)"',
      'remove = ["a", "b"]',
    );
  });

  await t.test("ramp, expression and text", async () => {
    await selectNode(page, "ramped");
    const curve = sidePanel(page).getByRole("button", { name: "Curve of ramp" });
    const { width, height } = await curve.boundingBox();
    await startDrag(page, sidePanel(page).getByRole("button", { name: "Stop 2" }), -width / 2, height / 4);
    await page.mouse.up();
    await press(page, "Add a stop");
    await setField(page, "ramp out", 0.1);
    await setField(page, "value", "age * 2");
    await setField(page, "into", 'say "hi"');
    await saved(
      "ramped",
      'input = "@marked"',
      "ramp = [[0, 0], [2.5, 0.1], [5, 0.75]]",
      'value = "age * 2"',
      'into = "say \\"hi\\""',
    );
  });

  await t.test("weights, from the library too, and wires", async () => {
    await selectNode(page, "trees");
    await addAsset(page, "birch");
    await setField(page, "assets pine", 3);
    await sidePanel(page).getByText("75%").waitFor();
    await setField(page, "points", "@spots, @marked");
    await saved("trees", 'points = ["@spots", "@marked"]', "assets = { pine = 3, birch = 1 }");
    assert.match(await savedText(page, folder), /^birch = /m);
  });

  await t.test("vec3, colour, and any value as text", async () => {
    await selectNode(page, "crate");
    await press(page, "Use x, y, z for size");
    await setField(page, "size z", 4);
    await setField(page, "color", "#a05020");
    await fieldAction(page, "bypass", "Edit as text");
    await setField(page, "bypass", "$lift > 3");
    await saved("crate", "size = [1, 1, 4]", 'color = "#a05020"', 'bypass = "$lift > 3"');
  });

  await t.test("region, and an expression on a raster's input", async () => {
    await selectNode(page, "worn");
    await press(page, "Set area");
    await setField(page, "area east", 48);
    await setField(page, "terrain", "@ground * 2");
    await saved("worn", 'terrain = "@ground * 2"', "area = [0, 0, 48, 32]");
  });

  await t.test("data as TOML, which is kept for mending if it is refused", async () => {
    await selectNode(page, "line");
    await setField(page, "attributes", "{ lanes = ");
    await sidePanel(page).locator("[aria-invalid=true]").waitFor();
    assert.equal(await control(page, "attributes").inputValue(), "{ lanes = ");
    await setField(page, "attributes", "{ lanes = 2 }");
    await setField(page, "attributes lanes", 3);
    await saved("line", "through = [[0, 0, 0], [9, 0, 0]]", "attributes = { lanes = 3 }");
  });
});
