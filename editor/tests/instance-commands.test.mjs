import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { instancesOf } from "./support/built.mjs";
import { assertNear, YARD } from "./support/instances.mjs";
import { croft, filesOf, makeWorld, startServer } from "./support/server.mjs";
import { post } from "./support/stream.mjs";
import { slopeWorld } from "./support/viewport.mjs";

const named = (rows) => rows.map(({ id, x, y }) => ({ id, near: [x, y] }));
const at = (rows, x, y) =>
  rows.find((row) => Math.hypot(row.x - x, row.y - y) < 1e-3) ?? assert.fail(`none at ${x}, ${y}`);

async function open(t, files) {
  const folder = await makeWorld(t, files);
  const { address } = await startServer(t, folder);
  const run = (what, fields) => post(address, "command", { do: what, ...fields });
  const saved = async () => {
    await run("save");
    return instancesOf(folder);
  };
  const edit = (rows, change) => run("edit_instances", { instances: named(rows), ...change });
  return { folder, run, saved, edit, ask: (name, given = {}) => post(address, name, given), first: await saved() };
}

const thinned = { graph: "", node: "seeds", key: ["density"], value: 0.001 };

test("hundreds are edited in one step, and each as the command line would", async (t) => {
  const world = slopeWorld({ density: 0.3 });
  const { folder, run, saved, edit, first } = await open(t, world);
  assert.ok(first.length > 500);
  await edit(first, { move: [8, 0, 1] });
  const moved = await saved();
  await edit(moved, { turn: [0, 0, 30], scale: [2, 2, 2] });
  const last = new Map((await saved()).map((row) => [row.id, row]));
  for (const { id, x, y, z } of first) {
    assertNear(last.get(id), { x: x + 8, y, z: z + 3, yaw: 30, sx: 2 });
  }
  await run("undo");
  assert.deepEqual(await saved(), moved);
  await run("revert_instances", { ids: first.map(({ id }) => id) });
  await run("save");
  assert.deepEqual(await filesOf(folder), { "world.toml": world });

  const other = await makeWorld(t, world);
  for (const row of [first[5], first[1], first[9], first[3]]) {
    await edit([row], { turn: [0, 0, 30], pin: true });
    await croft("override", other, row.id, "--turn", "30", "--pin");
  }
  await run("save");
  assert.deepEqual(await filesOf(folder), await filesOf(other));
});

test("a hand edit keeps its comments and line ends", async (t) => {
  const { folder, saved, edit, first } = await open(t, YARD);
  const hut = at(first, 10, 10);
  const entry = `format = 1\r\n\r\n# Off the path.\r\n[instances.${hut.id}]\r\nspawn = "things"\r\nfrom = [10, 10]\r\n`;
  await edit([hut], { move: [1, 0, 0] });
  await saved();
  await writeFile(join(folder, "overrides/0_0.toml"), `${entry}to = [11, 10] # east\r\n`);
  await edit(await saved(), { move: [0, 2, 0] });
  at(await saved(), 11, 12);
  const text = await readFile(join(folder, "overrides/0_0.toml"), "utf8");
  assert.ok(text.includes(`${entry.slice(14)}to = [11, 12] # east\r\n`) && !/[^\r]\n/.test(text), text);
});

test("several turn about a place, and swap for an asset of the library", async (t) => {
  const { saved, edit, first } = await open(t, YARD);
  await edit(first, { turn: [0, 0, 90], about: [10, 10], asset: "spruce" });
  const rows = await saved();
  assertNear(at(rows, 10, 14), { z: 2.5, yaw: 90 });
  assertNear(at(rows, 7, 10), { z: 1.75 });
  assert.deepEqual(
    rows.map(({ asset }) => asset),
    ["spruce", "spruce", "spruce"],
  );
});

test("a pin and a bake outlast the rules, and a bake is unsaved until it is saved", async (t) => {
  const { folder, run, saved, edit, first } = await open(t, slopeWorld());
  const before = await filesOf(folder);
  const south = first.filter(({ y }) => y < 20);
  assert.deepEqual((await run("bake_instances", { instances: named(south) })).made, ["baked/trees.toml"]);
  assert.deepEqual(await filesOf(folder), before);
  await run("undo");
  await run("save");
  assert.deepEqual(await filesOf(folder), before);

  await run("redo");
  const north = first.find(({ y }) => y > 40);
  await edit([north], { pin: true });
  await run("set", { graph: "", node: "low", key: ["where"], value: "z < -1" });
  const ids = (rows) => rows.map(({ id }) => id).sort();
  assert.deepEqual(ids(await saved()), ids([...south, north]));
});

test("orphans are told from edits that apply, and none is reverted while its spawn is broken", async (t) => {
  const { run, saved, edit, ask, first } = await open(t, slopeWorld());
  await edit(first, { move: [1, 0, 0] });
  await run("set", { ...thinned, value: "many" });
  assert.ok((await ask("hand_edits")).edits.every(({ state }) => state === "unknown"));
  await assert.rejects(run("revert_orphans"), /mend those first/);

  await run("undo");
  await run("set", { graph: "", node: "low", key: ["where"], value: "z < 4" });
  await run("revert_orphans");
  const kept = first.filter(({ z }) => z < 4);
  assert.deepEqual((await ask("hand_edits")).edits.map(({ id }) => id).sort(), kept.map(({ id }) => id).sort());
  assert.equal((await saved()).length, kept.length);
});

test("bad commands are refused, and change nothing", async (t) => {
  const { folder, run, edit, first } = await open(t, YARD);
  const instances = named(first);
  await assert.rejects(edit(first, { scale: [0, 1, 1] }), /above 0/);
  await assert.rejects(edit(first, { scale: [1e6, 1, 1] }), /scale/);
  await assert.rejects(edit(first, { asset: "hutt" }), /did you mean "hut"/);
  await assert.rejects(edit([{ id: "00000000000000ff", x: 1, y: 1 }], { delete: true }), /no longer there/);
  await assert.rejects(edit(first, { scope: "assembly", delete: true }), /no part of an assembly/);
  await assert.rejects(edit(first, { scope: "copy", delete: true }), /placed by hand/);
  await assert.rejects(run("save_assembly", { name: "../camp", instances }), /cannot be a name/);
  await assert.rejects(
    run("save_assembly", { name: "camp", instances: [{ ...instances[0], tags: ["x"] }] }),
    /cannot be a tag/,
  );
  await assert.rejects(run("place_assembly", { name: "camp", at: [0, 0, 0] }), /no assembly "camp"/);
  await run("save");
  assert.deepEqual(await filesOf(folder), { "world.toml": YARD });
});

async function openCamp(t, fields) {
  const opened = await open(t, YARD);
  const { run, first } = opened;
  const instances = first.map((row) => ({ ...named([row])[0], tags: row.asset === "post" ? ["loose"] : [] }));
  await run("save_assembly", { name: "old camp", instances, pivot: [10, 10, 2.5], ...fields });
  await run("place_assembly", { name: "old camp", at: [30, 30, 0] });
  await run("place_assembly", { name: "old camp", at: [50, 30, 0], yaw: 90 });
  return { ...opened, parts: async () => (await opened.saved()).filter(({ part }) => part) };
}

test("a part is moved, turned, tagged and deleted in every copy, by way of a turned one", async (t) => {
  const { run, edit, parts } = await openCamp(t);
  let rows = await parts();
  assertNear(at(rows, 34, 30), { z: 8.5, loose: 1 });
  assertNear(at(rows, 50, 34), { z: 13.5, yaw: 90 });
  assertNear(at(rows, 30, 30), { z: 7.5, loose: 0 });

  await edit([at(rows, 50, 34)], { scope: "assembly", move: [0, 2, 0], turn: [0, 0, 20] });
  await edit([at(rows, 47, 30)], { scope: "assembly", delete: true });
  await run("tag_part", { assembly: "old camp", part: "hut", tags: ["roofed"] });
  const { id } = at(rows, 34, 30);
  rows = await parts();
  assert.equal(rows.length, 4);
  assert.equal(at(rows, 36, 30).id, id);
  assertNear(at(rows, 36, 30), { yaw: 20, roofed: 0 });
  assertNear(at(rows, 50, 36), { yaw: 110 });
  assertNear(at(rows, 50, 30), { roofed: 1 });
  await assert.rejects(edit(rows, { scope: "assembly", delete: true }), /at least one part/);
});

test("whole copies move, turn and go, and their parts can follow the ground", async (t) => {
  const { run, edit, parts } = await openCamp(t, { followsGround: true });
  await edit([at(await parts(), 34, 30)], { scope: "copy", turn: [0, 0, 180], move: [0, 10, 0], scale: [2, 2, 2] });
  let rows = await parts();
  assertNear(at(rows, 22, 40), { z: 5.5, sx: 2 });
  assertNear(at(rows, 47, 30), { z: 11.75 });

  await edit([at(rows, 22, 40)], { scope: "copy", delete: true });
  rows = await parts();
  assert.deepEqual(
    rows.map(({ name }) => name),
    Array(3).fill("old camp_2"),
  );
  await edit(rows, { scope: "copy", delete: true });
  assert.deepEqual(await parts(), []);
  await run("place_assembly", { name: "old camp", at: [30, 30, 0] });
  at(await parts(), 34, 30);
});

test("an edited copy, with what stands beside it, becomes the assembly", async (t) => {
  const { folder, run, edit, parts, saved } = await openCamp(t);
  await edit([at(await parts(), 50, 34)], { move: [0, 1, 0], turn: [0, 0, 10] });
  await run("place_instance", { asset: "boulder", at: [52, 30, 0] });
  const model = (await saved()).filter(({ x }) => x > 40);
  await run("replace_assembly", { name: "old camp", instances: named(model) });
  const rows = await saved();
  assert.equal(rows.length, 3 + 2 * 4);
  for (const { x, y, z, yaw } of model) {
    assertNear(at(rows, x, y), { z, yaw });
  }
  assertNear(at(rows, 35, 30), { yaw: 10, loose: 1 });
  assert.equal(at(rows, 30, 28).asset, "boulder");
  assert.match(await croft("overrides", folder), /no hand edits/);
});

test("blocks become a part, with what cuts them and without their neighbours", async (t) => {
  const folder = await makeWorld(t, YARD);
  await croft("block", "add", folder, "wall", "--size", "8,1,3", "--at", "20,40,5");
  await croft("block", "add", folder, "end", "--mode", "subtract", "--size", "4,2,4", "--at", "24,40,5");
  await croft("block", "add", folder, "far", "--size", "1,1,1", "--at", "60,60,0");
  const { address } = await startServer(t, folder);
  const [file] = Object.keys(await filesOf(folder)).filter((path) => path.startsWith("blocks/"));
  const blocks = ["wall", "end"].map((name) => ({ file, name }));
  for (const command of [
    { do: "save_assembly", name: "gate", instances: [], blocks, blockTags: ["stone"], pivot: [16, 40, 5] },
    { do: "place_assembly", name: "gate", at: [40, 20, 0] },
    { do: "save" },
  ]) {
    await post(address, "command", command);
  }
  assertNear(at(await instancesOf(folder), 44, 20), { z: 10, stone: 1 });
  const out = join(folder, "../glb");
  await croft("build", folder, "-o", out, "--format", "glb");
  const glb = await readFile(join(out, "world.glb"));
  const { meshes, accessors } = JSON.parse(glb.subarray(20, 20 + glb.readUInt32LE(12)));
  const { min, max } = accessors[meshes.find(({ name }) => name === "gate_blocks").primitives[0].attributes.POSITION];
  assert.deepEqual(
    [min, max],
    [
      [-4, 0, -0.5],
      [2, 3, 0.5],
    ],
  );
});
