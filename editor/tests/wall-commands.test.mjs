import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";
import { instancesOf, measured, near } from "./support/built.mjs";
import { planWorld } from "./support/plans.mjs";
import { built, croft, filesOf, makeWorld, startServer } from "./support/server.mjs";
import { post } from "./support/stream.mjs";

async function open(t, files) {
  const folder = await makeWorld(t, files);
  const { address } = await startServer(t, folder);
  const run = (command) => post(address, "command", command);
  const saved = () => run({ do: "save" }).then(() => measured(folder));
  return { folder, address, run, saved, plan: () => post(address, "plan", {}) };
}

function room(west, south, east, north, z = 0) {
  const through = [
    [west, south, z],
    [east, south, z],
    [east, north, z],
    [west, north, z],
  ];
  return { do: "draw_walls", through, closed: true };
}

async function heightsOf(folder, [west, south, east, north]) {
  const table = await croft("inspect", folder, "--node", "land", "--csv", `--region=${west},${south},${east},${north}`);
  return table
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => Number(row.split(",")[2]));
}

const GRASS = `seeds = { type = "scatter", surface = "@ground", density = 2 }
grass = { type = "spawn", points = "@seeds", assets = "tuft" }`;

test("each building stands on a pad of its own, and plants keep out and ride on the levelled ground", async (t) => {
  const { folder, run, saved } = await open(t, planWorld("x / 4", GRASS));
  assert.deepEqual((await run(room(2, 2, 8, 6, 1.25))).made, ["house"]);
  assert.deepEqual((await run({ ...room(22, 20, 28, 26, 6.25), height: 4 })).made, ["house_2"]);
  const { high } = await saved();
  const instances = (await instancesOf(folder)).map(({ x, y, z }) => [x, y, z]);
  near(high, [28.15, 26.15, 10.25]);
  near(await heightsOf(folder, [2, 2, 9, 7]), Array(35).fill(1.15));
  near(await heightsOf(folder, [22, 20, 29, 27]), Array(49).fill(6.15));
  const within = (margin) =>
    instances.filter(([x, y]) => Math.abs(x - 25) < 3 + margin && Math.abs(y - 23) < 3 + margin);
  assert.deepEqual(within(0.15), []);
  const onPad = within(1.5).filter(([x, y]) => Math.abs(x - 25) < 3 || Math.abs(y - 23) < 3);
  assert.ok(instances.length > 1000);
  near(
    onPad.map(([, , z]) => z),
    onPad.map(() => 6.15),
  );
  assert.match((await filesOf(folder))["world.toml"], /height = "@pads" }\n/);
  assert.match((await filesOf(folder))["world.toml"], /# The hill/);
});

test("walls that end on a moved wall follow it, as do its doors", async (t) => {
  const { run, saved, plan } = await open(t, planWorld("0"));
  await run({ ...room(2, 2, 10, 6), roof: false });
  const partition = {
    do: "draw_walls",
    through: [
      [5, 2, 9],
      [5, 6, 9],
    ],
    closed: false,
    thickness: 0.1,
  };
  assert.deepEqual((await run(partition)).made, ["house"]);
  const whole = (await saved()).volume;
  await run({ do: "set_opening", building: "house", kind: "door", at: [8, 6] });
  await run({ do: "set_opening", building: "house", kind: "window", at: [2, 4], width: 2, height: 1, sill: 0 });
  near(whole - (await saved()).volume, 0.3 * (2.1 + 2));
  await run({
    do: "move_corners",
    building: "house",
    moves: [
      { from: [10, 6], to: [10, 8] },
      { from: [2, 6], to: [2, 8] },
    ],
  });
  const [house] = (await plan()).buildings;
  assert.deepEqual(house.walls.at(-1), { from: [5, 2], to: [5, 8], thickness: 0.1, storeys: [0, 0] });
  assert.deepEqual(
    house.openings.map(({ at }) => at),
    [
      [8, 8],
      [2, 4],
    ],
  );
  const unroofed = await saved();
  await run({ do: "set_roof", building: "house", on: true });
  near((await saved()).volume - unroofed.volume, 0.2 * (7.7 - 0.1) * 5.7);
  await run({ do: "set_floor_level", building: "house", level: 1 });
  near((await saved()).high, [10.15, 8.15, 4]);
});

test("deleting every wall, in any order, leaves a world that builds at each step and ends as it began", async (t) => {
  const { folder, run, plan } = await open(t, planWorld("x / 4", GRASS));
  const { digest } = await built(folder);
  for (const order of [
    [0, 0, 0, 0],
    [3, 1, 1, 0],
    [1, 2, 0, 0],
  ]) {
    await run(room(2, 2, 8, 6, 1));
    await run({ do: "set_opening", building: "house", at: [5, 2] });
    for (const [gone, index] of order.entries()) {
      const { name, walls } = (await plan()).buildings[0];
      assert.equal(walls.length, 4 - gone);
      await run({ do: "delete_wall", building: name, from: walls[index].from, to: walls[index].to });
      await run({ do: "save" });
      await built(folder);
    }
    assert.equal((await built(folder)).digest, digest);
    assert.deepEqual(Object.keys(await filesOf(folder)), ["world.toml"]);
  }
});

test("a world with no terrain gets a building at height 0", async (t) => {
  const { run, saved } = await open(t, "format = 1\n[world]\nbounds = [0, 0, 32, 32]\n");
  await run(room(2, 2, 8, 6));
  near((await saved()).high, [8.15, 6.15, 3]);
});

test("a plan that was written by hand is edited in place", async (t) => {
  const { folder, run, plan } = await open(t, { example: "blockout" });
  const before = await filesOf(folder);
  await run({ do: "move_corners", building: "house", moves: [{ from: [0, 0], to: [-1, 0] }] });
  await run({ do: "delete_opening", building: "house", index: 1 });
  await run({ do: "set_opening", building: "house", kind: "door", at: [26, 9] });
  await run({ do: "delete_wall", building: "house", from: [19, 5], to: [26, 5] });
  await run({
    do: "draw_walls",
    through: [
      [19, 16, 0],
      [26, 16, 0],
    ],
    closed: false,
    thickness: 0.4,
  });
  await run({ do: "save" });
  const after = await filesOf(folder);
  assert.ok(after["plan.toml"].includes(`through = [{ at = [-1, 0, 10], id = "front" }, [26, 0, 10],`));
  assert.ok(after["world.toml"].includes(`{ kind = "gate", at = [[13, 5]], width = 2.6`));
  assert.match(after["world.toml"], /at = \[26, 9\] },\n {2}{ kind = "door", on = "inner" }/);
  assert.match(after["walls/house/walls.toml"], /\[19, 16, 10\]/);
  assert.deepEqual(after["plan.toml"].match(/#.*/g), before["plan.toml"].match(/#.*/g));
  assert.equal((await plan()).buildings.length, 1);
  await croft("inspect", folder, "--node", "house.rooms", "--csv");
});

test("what cannot be done is refused with its reason, and changes nothing", async (t) => {
  const { folder, address, run } = await open(t, planWorld("0"));
  await run(room(2, 2, 8, 6));
  await run({ do: "save" });
  await writeFile(join(folder, "..", "outside.png"), Buffer.from("\x89PNG", "latin1"));
  const before = await filesOf(folder);
  const image = { file: "plan.png", center: [0, 0], width: 10, opacity: 1 };
  for (const [command, reason] of [
    [room(2, 12, 2, 16), /at least 0.05 m long/],
    [{ ...room(12, 12, 16, 16), thickness: 0 }, /"thickness" is 0; give one from 0.01 to 100/],
    [{ do: "move_corners", building: "house", moves: [{ from: [2, 2], to: [8, 2] }] }, /at least 0.05 m long/],
    [{ do: "set_opening", building: "house", at: [20, 20] }, /has no wall at \(20, 20\)/],
    [{ do: "delete_opening", building: "house", index: 0 }, /no such opening/],
    [{ do: "set_roof", building: "land", on: true }, /is not a `walls` node/],
    [{ do: "set_reference", image, bytes: btoa("GIF89a") }, /neither a PNG nor a JPEG/],
    [{ do: "set_reference", image: { ...image, file: "../outside.png" } }, /outside/],
  ]) {
    await assert.rejects(run(command), reason);
  }
  await assert.rejects(post(address, "reference_image", { file: "world.toml" }), /neither a PNG nor a JPEG/);
  await assert.rejects(post(address, "reference_image", { file: "../outside.png" }), /--assets/);
  await run({ do: "save" });
  assert.deepEqual(await filesOf(folder), before);
});
