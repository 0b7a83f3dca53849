import assert from "node:assert/strict";
import test from "node:test";
import { openEditor } from "./support/browser.mjs";
import { colorAt, drawn, editOnDisk, hueAt, lookDown, onScreen, SMALL_WINDOW } from "./support/viewport.mjs";

// Both are 4 by 4, red above and blue below. The second's top right quarter is clear.
const STRIPES =
  "iVBORw0KGgoAAAANSUhEUgAAAAQAAAAECAYAAACp8Z5+AAAAGUlEQVR42mO4IyLyHxkzYAiIiNz5j4wxBAA3GCAx3l0aIgAAAABJRU5ErkJggg==";
const CUT_OUT =
  "iVBORw0KGgoAAAANSUhEUgAAAAQAAAAECAYAAACp8Z5+AAAAHElEQVR42mO4IyLyH4oZQJgBQ0BE5M5/ZIwhAACBvxw1XHC/5AAAAABJRU5ErkJggg==";

/** A square of 12 m that lies flat, 1 m up, with the top of its image to the north. */
function card() {
  const corners = [-6, 1, -6, -6, 1, 6, 6, 1, 6, -6, 1, -6, 6, 1, 6, 6, 1, -6];
  const uvs = [0, 0, 0, 1, 1, 1, 0, 0, 1, 1, 1, 0];
  const bytes = Buffer.from(new Float32Array([...corners, ...uvs]).buffer);
  return JSON.stringify({
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [{ alphaMode: "MASK", pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } }],
    textures: [{ source: 0 }],
    images: [{ uri: `data:image/png;base64,${CUT_OUT}` }],
    buffers: [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` }],
    bufferViews: [
      { buffer: 0, byteLength: 72 },
      { buffer: 0, byteOffset: 72, byteLength: 48 },
    ],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 6, type: "VEC3", min: [-6, 1, -6], max: [6, 1, 6] },
      { bufferView: 1, componentType: 5126, count: 6, type: "VEC2" },
    ],
  });
}

function placed(name, asset, x, y, sx = 1) {
  return `${name}_line = { type = "curve", through = [[${x - 1}, ${y}, 0], [${x + 1}, ${y}, 0]] }
${name}_middle = { type = "fit_along", curves = "@${name}_line", length = 2 }
${name}_scaled = { type = "set", points = "@${name}_middle", values = { sx = "${sx}" } }
${name} = { type = "spawn", points = "@${name}_scaled", assets = { ${asset} = 1 } }`;
}

const FILES = {
  "stripes.png": Buffer.from(STRIPES, "base64"),
  "card.gltf": card(),
  "world.toml": `format = 1
[world]
bounds = [0, 0, 64, 64]
cell_size = 32

[materials]
grass = { color = "#20a020", mottle = 0 }
striped = { texture = "stripes.png", tile = 16, mottle = 0 }

[assets]
card = { file = "card.gltf" }
hum = { marker = "sound" }
tower = { primitive = "box", size = [6, 6, 6], color = "#d02020", cull_distance = 400, lods = [
  { distance = 200, primitive = "box", size = [6, 6, 6], color = "#2020d0" },
] }

[nodes]
ground = { type = "formula", value = "0" }
land = { type = "terrain", height = "@ground", materials = { grass = 1, striped = "x > 48" }, holes = "x < 8 and y > 24 and y < 32" }
${placed("plain", "card", 12, 48)}
${placed("mirrored", "card", 32, 48, -1)}
${placed("keep", "tower", 24, 24)}
${placed("sound", "hum", 40, 30)}
`,
};

test("textures, holes, cut-outs, mirrored instances, shadows and levels of detail are drawn", async (t) => {
  const { page, folder } = await openEditor(t, FILES, SMALL_WINDOW);
  assert.equal((await lookDown(page)).instances, 4);
  const hues = async (...places) => {
    const found = [];
    for (const place of places) {
      found.push(await hueAt(page, place));
    }
    return found;
  };
  assert.deepEqual(await hues([56, 28], [56, 20], [40, 16]), ["red", "blue", "green"], "the terrain's texture");
  assert.notEqual(await hueAt(page, [4, 28]), "green", "the hole");
  assert.deepEqual(await hues([9, 51], [16, 52], [9, 45]), ["red", "green", "blue"], "the card");
  assert.deepEqual(await hues([29, 51], [35, 51], [29, 45]), ["green", "red", "blue"], "the mirrored card");

  const inShadow = [30, 27];
  const dark = await colorAt(page, inShadow);
  await page.getByRole("button", { name: "View settings" }).click();
  await page.getByLabel("Shadows").uncheck();
  await page.keyboard.press("Escape");
  assert.ok((await colorAt(page, inShadow))[1] > dark[1] + 30);

  assert.equal(await hueAt(page, [24, 24]), "red");
  await editOnDisk(page, folder, "#d02020", "#808080");
  assert.equal(await hueAt(page, [24, 24]), "grey", "an asset that is changed");
  for (const [distance, hue] of [
    [210, "blue"],
    [430, "green"],
  ]) {
    await page.mouse.move(...(await onScreen(page, [24, 24])));
    while ((await drawn(page)).camera.distance < distance) {
      await page.mouse.wheel(0, 200);
    }
    assert.equal(await hueAt(page, [24, 24]), hue, `from ${distance} m`);
  }
});
