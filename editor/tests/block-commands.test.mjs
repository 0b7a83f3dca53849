import assert from "node:assert/strict";
import test from "node:test";
import { assertBuilt, BARE_WORLD, blockWorld, boxText } from "./support/blocks.mjs";
import { measured } from "./support/built.mjs";
import { filesOf, makeWorld, startServer } from "./support/server.mjs";
import { post } from "./support/stream.mjs";

const id = (name) => `blocks/main.toml/${name}`;
const WALL = boxText("wall", [0, 0, 0], [4, 2, 3]);
const TOP = 1;

async function open(t, files) {
  const folder = await makeWorld(t, files);
  const { address } = await startServer(t, folder);
  const run = (command) => post(address, "command", command);
  const builds = async (expected) => {
    await run({ do: "save" });
    return assertBuilt(folder, expected);
  };
  const listed = async () => (await post(address, "blocks", {})).files.flatMap(({ blocks }) => blocks);
  return { folder, address, run, builds, listed };
}

test("each shape has its volume, and the first block brings its nodes in one step of undo", async (t) => {
  const { folder, run, builds } = await open(t, BARE_WORLD);
  const before = await filesOf(folder);
  // With 4 sides, the round shapes are prisms and pyramids on a rhombus. The arch is 0.72 m thick.
  const volumes = {
    box: 4 * 2 * 3.6,
    cylinder: 4 * 3.6,
    cone: (4 * 3.6) / 3,
    sphere: (4 * 3.6) / 3,
    ramp: 4 * 3.6,
    stairs: (4 * 2 * 3.6 * 21) / 40,
    arch: 2 * (4 * 3.6 - 2.56 * (2.88 - 1.28) - 1.28 * 1.28),
  };
  for (const [shape, volume] of Object.entries(volumes)) {
    const { made } = await run({ do: "add_block", shape, size: [4, 2, 3.6], sides: 4, at: [1, 2, 3] });
    assert.deepEqual(made, [id(shape)]);
    await builds({ volume, low: [-1, 1, 3], high: [3, 3, 6.6] });
    assert.match((await filesOf(folder))["world.toml"], /collider = "pieces"/);
    await run({ do: "undo" });
  }
  await run({ do: "save" });
  assert.deepEqual(await filesOf(folder), before);
});

test("parts are reshaped, also on a block that is turned", async (t) => {
  const { run, builds, listed } = await open(t, blockWorld(boxText("wall", [0, 0, 0], [4, 2, 3], "yaw = 90")));
  const cases = [
    [[{ edit: "push", faces: [TOP], amount: 0.5 }], { volume: 28 }],
    [[{ edit: "move", faces: [3], by: [0, 1, 0] }], { volume: 30, high: [0, 5, 3] }],
    [[{ edit: "move", edges: [[5, 6]], by: [0, 0, 1] }], { volume: 28 }],
    [[{ edit: "resize", size: [1, 2, 5] }], { volume: 10, low: [-2, 0, 0], high: [0, 1, 5] }],
    [[{ edit: "bevel", edges: [[4, 5]], amount: 0.5 }], { volume: 24 - (4 * 0.5 * 0.5) / 2 }],
    [[{ edit: "slice", through: [0, 1, 0], normal: [0, 1, 0], keep: "back" }], { volume: 6, high: [0, 1, 3] }],
    [[{ edit: "slice", edges: [[0, 1]], keep: "front" }], { volume: 12, low: [-2, 2, 0] }],
    [[{ edit: "merge", vertices: [4, 5, 6, 7] }], { volume: 8 }],
    [
      [
        { edit: "inset", faces: [TOP], amount: 0.5 },
        { edit: "extrude", faces: [TOP], amount: -2 },
      ],
      { volume: 24 - 3 * 1 * 2 },
    ],
  ];
  for (const [edits, expected] of cases) {
    for (const edit of edits) {
      await run({ do: "reshape_block", block: id("wall"), ...edit });
    }
    await builds(expected);
    await Promise.all(edits.map(() => run({ do: "undo" })));
  }
  await run({ do: "reshape_block", block: id("wall"), edit: "slice", edges: [[0, 1]] });
  const [{ vertices, faces }] = await listed();
  assert.deepEqual([vertices.length, faces.length], [12, 10]);
  assert.ok(vertices.slice(8).every(([, y]) => y === 2));
});

test("blocks move and turn in the world's axes, and a child goes once with its parent", async (t) => {
  const { run, builds } = await open(t, blockWorld(boxText("wall", [0, 0, 0], [4, 2, 3], "yaw = 90")));
  const hole = { shape: "box", size: [2, 1, 1], at: [-1, 1, 1], mode: "subtract" };
  await run({ do: "add_block", ...hole, file: "blocks/main.toml", parent: "wall" });
  const center = (y) => [-1, (24 * 2 - 2 * y) / 22, 1.5];
  await builds({ volume: 22, center: center(1) });
  await run({ do: "move_blocks", blocks: [id("box")], by: [0, 2, 0] });
  await builds({ volume: 22, center: center(3) });
  await run({ do: "turn_blocks", blocks: [id("box"), id("wall")], pivot: [0, 4, 0], axis: [0, 0, 2], degrees: 90 });
  await builds({ volume: 22, low: [0, 2, 0], high: [4, 4, 3], center: [4 - center(3)[1], 3, 1.5] });
  await run({ do: "place_block", block: id("wall"), at: [1, 1, 1], angles: [90, 0, 0] });
  await builds({ volume: 22, low: [1, -2, 1], high: [5, 1, 3] });
  await run({ do: "set_block_mode", blocks: [id("box")], mode: "intersect" });
  await builds({ volume: 2 });
});

test("grouping, ungrouping and renaming change nothing that is built", async (t) => {
  const cutter = (name, x) => boxText(name, [x, 0, 1], [x + 1, 2, 2], 'mode = "subtract"');
  const files = blockWorld(`# Kept\n${WALL}`, cutter("left", 0.5), cutter("right", 2));
  files["world.toml"] += '\n[assets]\nslab = { block = "main/wall" } # Kept too\n';
  const { folder, run, builds, listed } = await open(t, files);
  const same = { volume: 20, center: [(48 - 2 * 1 - 2 * 2.5) / 20, 1, 1.5] };
  assert.deepEqual((await run({ do: "group_blocks", blocks: [id("right"), id("left")] })).made, [id("group")]);
  await builds(same);
  await run({ do: "rename_block", block: id("group"), name: "<b>__proto__" });
  await run({ do: "rename_block", block: id("wall"), name: "north wall" });
  await builds(same);
  const saved = await filesOf(folder);
  assert.match(saved["world.toml"], /block = "main\/north wall" } # Kept too/);
  assert.match(saved["blocks/main.toml"], /# Kept\n\[blocks."north wall"\]/);
  assert.deepEqual((await run({ do: "ungroup_blocks", blocks: [id("<b>__proto__")] })).made, [id("left"), id("right")]);
  await builds(same);
  assert.deepEqual(
    (await listed()).map(({ name, parent, mode }) => [name, parent, mode].join()),
    ["north wall,,add", "left,,subtract", "right,,subtract"],
  );
  await run({ do: "reorder_block", block: id("north wall"), parent: "", before: "right" });
  await builds({ volume: 22 });
  await run({ do: "reorder_block", block: id("left"), parent: "north wall" });
  await builds(same);
  const copies = await run({ do: "duplicate_blocks", blocks: [id("north wall"), id("left")], by: [0, 5, 0] });
  await builds({ volume: 42, high: [4, 7, 3] });
  await run({ do: "delete_blocks", blocks: [...copies.made, id("right")] });
  await builds({ volume: 22, high: [4, 2, 3] });
});

test("materials go on blocks and on faces", async (t) => {
  const { folder, address, run, builds, listed } = await open(t, blockWorld(WALL));
  await run({ do: "paint_blocks", blocks: [id("wall")], material: "red" });
  await run({ do: "paint_blocks", blocks: [id("wall")], faces: [TOP], material: "slate", color: "#000000" });
  await run({ do: "color_block_material", file: "blocks/main.toml", material: "slate", color: "#00ff00" });
  await builds({ volume: 24 });
  assert.deepEqual(
    (await listed())[0].faces.map(({ material }) => material),
    ["red", "slate", "red", "red", "red", "red"],
  );
  assert.deepEqual((await post(address, "blocks", {})).files[0].materials.at(-1), { name: "slate", color: [0, 1, 0] });
  assert.match((await filesOf(folder))["blocks/main.toml"], /face_materials = { slate = \[1\] }/);
});

test("what cannot be done is refused with a reason, and changes nothing", async (t) => {
  const { folder, run } = await open(t, blockWorld(WALL, boxText("door", [1, 0, 0], [2, 2, 2], 'parent = "wall"')));
  const before = await filesOf(folder);
  const [block, blocks] = [id("wall"), [id("wall")]];
  const refusals = [
    [{ do: "reshape_block", block, edit: "push", faces: [TOP], amount: -4 }, /block "wall".*inside out/],
    [{ do: "reshape_block", block, edit: "inset", faces: [9], amount: 0.1 }, /no face 9/],
    [{ do: "reshape_block", block, edit: "bevel", amount: -1 }, /the width is -1/],
    [{ do: "reshape_block", block, edit: "resize", size: [1, 0, 1] }, /at least 0.001 m/],
    [{ do: "reshape_block", block, edit: "slice", through: [1, 1, 1], normal: [0, 0, 0] }, /normal/],
    [{ do: "add_block", shape: "cilinder", size: [1, 1, 1], at: [0, 0, 0] }, /did you mean "cylinder"/],
    [{ do: "add_block", shape: "box", size: [1, 1, 1], at: [0, 0, 0], file: "world.toml" }, /no file of blocks/],
    [{ do: "delete_blocks", blocks: [id("wal")] }, /did you mean "wall"/],
    [{ do: "group_blocks", blocks: [] }, /no block is named/],
    [{ do: "ungroup_blocks", blocks }, /is no group/],
    [{ do: "turn_blocks", blocks, pivot: [0, 0, 0], axis: [0, 0, 0], degrees: 5 }, /needs an axis/],
    [{ do: "rename_block", block, name: "door" }, /already/],
    [{ do: "rename_block", block, name: "a/b" }, /may not be empty or hold a \//],
    [{ do: "reorder_block", block, parent: "door" }, /inside itself/],
    [{ do: "paint_blocks", blocks, material: "gold" }, /no material "gold"/],
  ];
  for (const [command, reason] of refusals) {
    await assert.rejects(run(command), reason);
  }
  await run({ do: "save" });
  assert.deepEqual(await filesOf(folder), before);
});

test("a new block does not bring the blocks of assets into the world, and an idle node gets an output", async (t) => {
  const assets = { ...blockWorld(WALL), "world.toml": `${BARE_WORLD}\n[assets]\nslab = { block = "wall" }\n` };
  const idle = { ...blockWorld(WALL), "world.toml": `${BARE_WORLD}\n[nodes]\ngreybox = { type = "blocks" }\n` };
  for (const [files, volume] of [
    [assets, 2],
    [idle, 26],
  ]) {
    const { folder, run, builds } = await open(t, files);
    assert.equal((await measured(folder)).volume, 0);
    await run({ do: "add_block", shape: "box", size: [1, 1, 1], at: [9, 0, 0] });
    await run({ do: "add_block", shape: "box", size: [1, 1, 1], at: [-9, 0, 0] });
    await builds({ volume });
    assert.equal((await filesOf(folder))["world.toml"].match(/"output_mesh"/g).length, 1);
  }
});
