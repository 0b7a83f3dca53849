import assert from "node:assert/strict";
import { test } from "node:test";
import { BARE } from "./support/brushes.mjs";
import { instancesOf, rasterOf } from "./support/built.mjs";
import { built, croft, filesOf, makeWorld, startServer } from "./support/server.mjs";
import { post } from "./support/stream.mjs";

async function edit(t, files) {
  const folder = await makeWorld(t, files);
  const { address } = await startServer(t, folder);
  const run = async (command) => {
    const answer = await post(address, "command", command);
    await post(address, "command", { do: "save" });
    return answer;
  };
  const dab = (target, kind, at, more) =>
    run({ do: "brush", target, kind, dabs: [at], radius: 16, falloff: 0, ...more });
  const text = async () => (await filesOf(folder))["world.toml"];
  const layers = async () => JSON.parse(await croft("layers", folder, "--json")).layers;
  return { folder, address, run, dab, text, layers };
}

const HILLS = `${BARE}
[assets]
tree = { primitive = "cone", size = [1, 1, 3] }

[nodes]
hills = { type = "noise", wavelength = 90, range = [0, 9] }
`;

function standingOn(ground, more = "") {
  return `${HILLS}${more}
land = { type = "terrain", height = ${ground} }
seeds = { type = "scatter", surface = ${ground}, density = 0.05 }
trees = { type = "spawn", points = "@seeds", assets = { tree = 1 } }
`;
}

const ROAD = `line = { type = "curve", through = [[0, 80, 0], [96, 80, 0]] }
road = { type = "grade", curves = "@line", terrain = "@hills" }
cut = { type = "carve", terrain = "@hills", curves = "@road" }`;

for (const [name, world] of Object.entries({
  "a wire": standingOn('"@hills"'),
  "an expression": standingOn('"@hills + 2"'),
  "a road": standingOn('"@cut"', ROAD),
  erosion: standingOn('"@worn"', 'worn = { type = "erode", terrain = "@hills", area = [0, 0, 96, 96], spacing = 4 }'),
})) {
  test(`a sculpt node changes nothing until it is brushed, on ${name}`, async (t) => {
    const { folder, run, dab, text } = await edit(t, world);
    const [{ digest }, before] = [await built(folder), await instancesOf(folder)];
    assert.deepEqual((await run({ do: "prepare_sculpt", terrain: "land" })).made, ["sculpted"]);
    assert.equal((await built(folder)).digest, digest);
    const once = await text();
    assert.deepEqual((await run({ do: "prepare_sculpt" })).made, ["sculpted"]);
    assert.equal(await text(), once);
    assert.equal(once.includes('curves = "@line", terrain = "@sculpted"'), name === "a road");

    await dab("sculpted", "raise", [40, 30], { value: 5 });
    const after = new Map((await instancesOf(folder)).map(({ id, z }) => [id, z]));
    const near = before.filter(({ x, y }) => Math.hypot(x - 40, y - 30) < 12);
    assert.ok(near.length > 5 && near.every(({ id, z }) => Math.abs(after.get(id) - z - 5) < 1e-3));
  });
}

test("each kind of layer can be painted in a world that has only bounds", async (t) => {
  const { folder, run, dab } = await edit(t, BARE);
  const wanted = { forest: "spruce", plants: "bush", meadow: "tuft", rocks: "boulder" };
  for (const [index, kind] of Object.keys(wanted).entries()) {
    assert.deepEqual((await run({ do: "add_layer", kind })).made, [kind]);
    await dab(kind, "paint", [24 + 48 * (index % 2), 24 + 48 * (index >> 1)]);
  }
  const all = await instancesOf(folder);
  for (const [index, asset] of Object.values(wanted).entries()) {
    assert.ok(
      all.some((one) => one.asset === asset && (one.x > 48) + 2 * (one.y > 48) === index),
      asset,
    );
  }
  assert.ok(all.every(({ x, y }) => Math.hypot((x % 48) - 24, (y % 48) - 24) < 19));
  await assert.rejects(run({ do: "add_layer", kind: "forrest" }), /did you mean "forest"/);
  await assert.rejects(run({ do: "add_layer", kind: "plants", assets: ["oak"] }), /no asset "oak"/);
  await assert.rejects(run({ do: "add_layer", kind: "mask", name: "forest" }), /is taken/);
  await assert.rejects(run({ do: "add_layer", kind: "mask", name: "../up" }), /cannot be a name/);
});

test("a path clears plants that are in no layer, and gives them back when it is deleted", async (t) => {
  const { folder, run, dab } = await edit(t, standingOn('"@hills"'));
  const before = await instancesOf(folder);
  await run({ do: "add_layer", kind: "path", name: "old way", color: "#112233" });
  assert.deepEqual(await instancesOf(folder), before);
  await dab("old way", "paint", [48, 48]);
  const after = await instancesOf(folder);
  const away = ({ x, y }) => Math.hypot(x - 48, y - 48);
  assert.ok(after.every((one) => away(one) > 13));
  assert.deepEqual(...[after, before].map((all) => all.filter((one) => away(one) > 19)));
  await run({ do: "delete_layer", layer: "old way" });
  assert.deepEqual(await instancesOf(folder), before);
  assert.deepEqual(Object.keys(await filesOf(folder)), ["world.toml"]);
});

const NETWORK = `${HILLS}land = { type = "terrain", height = "@hills" }
sowing = { type = "plants", ground = "@hills", layers = "mask" }
seeds = { type = "scatter", mask = "@everywhere" }
trees = { type = "spawn", points = "@seeds", assets = { tree = 1 } }

[[layers]]
name = "everywhere"
mask = 1
settings = { assets = "fern" }
`;

test("a second network leaves the layers of the first as they were, and a deleted mask reads 0", async (t) => {
  const { folder, run } = await edit(t, NETWORK);
  const { digest } = await built(folder);
  await run({ do: "add_layer", kind: "forest" });
  assert.equal((await built(folder)).digest, digest);
  await run({ do: "delete_layer", layer: "everywhere" });
  assert.equal((await built(folder)).instances, 0);
});

test("a hidden layer lies nowhere, paint and all, and says so", async (t) => {
  const { folder, run, dab, layers } = await edit(t, NETWORK);
  await dab("everywhere", "paint", [48, 48]);
  await run({ do: "set_layer", name: "everywhere", key: ["hidden"], value: true });
  assert.equal((await built(folder)).instances, 0);
  assert.deepEqual((await layers()).map(({ hidden, within }) => [hidden, within])[0], [true, []]);
});

test("a new layer does not take up the paint of another", async (t) => {
  const { folder, run, dab } = await edit(t, `${BARE}\n[[layers]]\nname = "first"\npaint = "mask"\n`);
  await dab("first", "paint", [48, 48]);
  await run({ do: "add_layer", kind: "mask" });
  assert.equal((await rasterOf(folder, "mask"))(48, 48), 0);
  await run({ do: "delete_layer", layer: "mask" });
  assert.equal((await rasterOf(folder, "first"))(48, 48), 1);
});

test("layers rank as they are moved, across files, and keep their comments and line ends", async (t) => {
  const entry = (name, priority) =>
    `\n# About ${name}\n[[layers]]\nname = "${name}"\ngroup = "g"\npriority = ${priority}\n`;
  const main = `include = "more.toml"\n${BARE}${entry("a", 0)}${entry("b", 0)}${entry("c", 3)}`;
  const { run, text, layers } = await edit(t, {
    "world.toml": main.replaceAll("\n", "\r\n").trimEnd(),
    "more.toml":
      'format = 1\nlayers = [{ name = "d", group = "g", priority = 5 }, { name = "e", group = "g", priority = 5 }]\n',
  });
  const order = ["e", "d", "c", "b", "a"];
  for (let seed = 7, turn = 0; turn < 25; ++turn) {
    seed = (seed * 75 + 74) % 65537;
    const [layer] = order.splice(seed % 5, 1);
    const [beside, above] = [order[(seed >> 3) % 4], (seed & 64) > 0];
    order.splice(order.indexOf(beside) + (above ? 0 : 1), 0, layer);
    await run({ do: "move_layer", layer, beside, above });
    const ranked = (await layers()).sort((a, b) => a.gives_way_to.length - b.gives_way_to.length);
    assert.deepEqual(ranked.map(({ name }) => name).join(), order.join());
  }
  assert.equal((await text()).match(/\r\n\r\n# About (.)\r\n\[\[layers\]\]\r\nname = "\1"/g).length, 3);
  assert.doesNotMatch(await text(), /[^\r]\n|\r\n\r\n\r\n/);
});

test("a layer cannot be moved into the group of one that it is within", async (t) => {
  const { address, run } = await edit(
    t,
    `${BARE}\n[[layers]]\nname = "low"\ngroup = "g"\nmask = "x < 48"\n\n[[layers]]\nname = "wood"\nwithin = "low"\n`,
  );
  await assert.rejects(run({ do: "move_layer", layer: "wood", beside: "low", above: true }), /cannot share a group/);
  const outside = async (x) => (await post(address, "overruling", { layer: "wood", places: [[x, 9]] })).outside;
  assert.deepEqual([await outside(10), await outside(80)], [[], ["low"]]);
});
