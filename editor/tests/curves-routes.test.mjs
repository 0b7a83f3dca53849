import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";
import { instancesOf, rowsOf } from "./support/built.mjs";
import { distanceToLine, drawing, EMPTY_WORLD, openRoutes, WOODED_WORLD } from "./support/curves.mjs";
import { built, croft, filesOf } from "./support/server.mjs";

const line = (text) => text.split(" ").map((place) => place.split(",").map(Number));
const LINES = {
  road: line("2,48 94,48"),
  river: line("48,94 48,2"),
  fence: line("10,10 30,10 30,30"),
  stone_wall: line("66,10 86,10 86,30"),
  clearing: line("10,66 34,66 34,90 10,90"),
};
const draw = (kind, [east, north] = [0, 0]) =>
  drawing(
    kind,
    (LINES[kind] ?? line("60,70 90,80 70,92")).map(([x, y]) => [x + east, y + north]),
    ["clearing", "rampart"].includes(kind),
  );

async function heightsOf(folder) {
  const rows = rowsOf(await croft("inspect", folder, "--node", "land", "--csv", "--no-cache"));
  const heights = new Map(rows.map(({ x, y, value }) => [`${x} ${y}`, value]));
  return (x, y) => heights.get(`${Math.round(x)} ${Math.round(y)}`);
}

async function surfacesOf(folder) {
  await croft("build", folder, "--format", "obj", "--no-cache", "-o", join(folder, "../out"));
  const text = await readFile(join(folder, "../out/meshes.obj"), "utf8");
  return [...text.matchAll(/^v (\S+) (\S+) (\S+)/gm)].map(([, x, z, y]) => ({ x: +x, y: -y, z: +z }));
}

test("every kind builds in a world that has only bounds, whichever is first", async (t) => {
  const { folder, run, problems, listing } = await openRoutes(t, EMPTY_WORLD);
  const kinds = (await listing()).kinds.map(({ name }) => name);
  assert.ok(Object.keys(LINES).every((kind) => kinds.includes(kind)));
  for (const first of kinds.keys()) {
    const order = [...kinds.slice(first), ...kinds.slice(0, first)];
    await run(...(first % 2 ? order : order.reverse()).map((kind) => draw(kind)));
    assert.deepEqual(await problems(), []);
    assert.ok((await built(folder)).instances > 50);
    await run(...kinds.map(() => ({ do: "undo" })));
    assert.deepEqual(await filesOf(folder), { "world.toml": EMPTY_WORLD });
  }
});

test("a road bridges a river whichever is drawn first, and trees keep off both", async (t) => {
  const digests = [];
  for (const order of [Object.keys(LINES), Object.keys(LINES).reverse()]) {
    const { folder, run } = await openRoutes(t, WOODED_WORLD);
    const before = await instancesOf(folder);
    await run(...order.map((kind) => draw(kind)));
    const heightAt = await heightsOf(folder);
    const bed = [90, 70, 48, 30, 10].map((y) => heightAt(48, y));
    assert.deepEqual(
      bed,
      [...bed].sort((a, b) => b - a),
    );
    assert.ok(heightAt(48, 20) < heightAt(42, 20) - 1);
    const crossing = (await surfacesOf(folder)).filter(({ x, y }) => Math.hypot(x - 48, y - 48) < 1).map(({ z }) => z);
    const [water, deck] = [Math.min(...crossing), Math.max(...crossing)];
    assert.ok(water > heightAt(48, 48) + 0.5 && deck > water + 2, `${heightAt(48, 48)} ${water} ${deck}`);

    const trees = await instancesOf(folder, "tree");
    const inClearing = ({ x, y }, more) => x > 10 - more && x < 34 + more && y > 66 - more && y < 90 + more;
    const aside = (tree) => Math.min(distanceToLine(tree, LINES.road) - 2.5, distanceToLine(tree, LINES.river) - 4);
    assert.ok(trees.every((tree) => aside(tree) > 2 && !inClearing(tree, 0)));
    // A clearing is smooth, so it bulges beyond its corners' square.
    const far = (some) => some.filter((tree) => aside(tree) > 8 && !inClearing(tree, 11)).map(({ id }) => id);
    assert.deepEqual(far(trees).sort(), far(before).sort());
    for (const { x, y, z } of [...trees, ...(await instancesOf(folder, "fence_post"))]) {
      assert.ok(Math.abs(z - (heightAt(x, y) ?? z)) < 0.4, `${x}, ${y} is off the ground`);
    }
    assert.match(await readFile(join(folder, "world.toml"), "utf8"), /# The land falls to the south.\nground = /);
    digests.push((await built(folder)).digest);
  }
  assert.equal(digests[0], digests[1]);
});

for (const [example, corner] of Object.entries({
  blockout: [-90, 20],
  continent: [900, 900],
  fortress: [0, 250],
  highlands: [900, 300],
  valley: [850, 300],
})) {
  test(`every kind and every offer builds in ${example}`, async (t) => {
    const { folder, run, listing } = await openRoutes(t, { example });
    const { kinds, offers } = await listing();
    const at = [corner[0] + 70, corner[1] + 60, 0];
    await run(...kinds.map(({ name }) => draw(name, corner)), ...offers.map(({ type }) => ({ do: "drop", type, at })));
    const region = `--region=${[...corner, ...corner.map((metres) => metres + 96)]}`;
    await croft("build", folder, region, "--format", "csv", "-o", join(folder, "../out"));
    const assets = rowsOf(await readFile(join(folder, "../out/instances.csv"), "utf8")).map(({ asset }) => asset);
    assert.ok(assets.includes("fence_post") && assets.includes("wall_pier"));
  });
}

const HAND_WRITTEN = `# The paddock.
format = 1
through = [
  [10, 10],  # by the gate
  { at = [30, 10], width = 2, wood = "oak" },
  [50, 10],
  [70, 10],  # by the barn
]
`;

test("a hand-written curve keeps its comments and its ids", async (t) => {
  const { folder, run, problems, listing } = await openRoutes(t, {
    "world.toml": EMPTY_WORLD,
    "curves/paddock.toml": HAND_WRITTEN,
  });
  const ids = async () => (await instancesOf(folder)).map(({ id }) => id).sort();
  await run({ do: "set_curve_kind", curve: "paddock", kind: "fence" });
  const before = await ids();
  await run({ do: "move_curve_point", curve: "paddock", index: 2, at: [50, 11, 0] });
  await run({ do: "move_curve", curve: "paddock", by: [3, 4] }, { do: "rename_curve", curve: "paddock", name: "pen" });
  assert.deepEqual(await ids(), before);

  await run({ do: "insert_curve_point", curve: "pen", index: 2, at: [43, 14.5, 0] });
  const text = await readFile(join(folder, "curves/pen.toml"), "utf8");
  assert.match(text, /# The paddock..*14\][^\n]*# by the gate\n.*73, 14[^\n]*# by the barn\n/s);
  assert.match(text, /\[43, 14.5\].*wood = "oak".*left_width = 0.5/);
  assert.deepEqual(await run(drawing("", LINES.road)), ["curve"]);

  const files = await filesOf(folder);
  for (const [refused, why] of [
    [{ do: "rename_curve", name: "../pen" }, /cannot be a name/],
    [{ do: "rename_curve", name: "Curve" }, /another curve is named/],
    [{ do: "move_curve_point", index: 9, at: [0, 0, 0] }, /no point 9/],
    [{ do: "set_curve_point", index: 0, key: "left_width", value: -1 }, /left_width/],
    [{ do: "set_curve_kind", kind: "raod" }, /did you mean "road"/],
    [{ do: "delete_curve_point", curve: "curve", index: 0 }, /delete the whole curve/],
  ]) {
    await assert.rejects(run({ curve: "pen", ...refused }), why);
  }
  await run();
  assert.deepEqual(await filesOf(folder), files);

  await run({ do: "delete_curve", curve: "pen" }, { do: "delete_curve", curve: "curve" });
  assert.deepEqual([(await listing()).curves, await ids()], [[], []]);
  assert.match((await problems()).join("\n"), /^node "fence.pieces": it makes no points[^\n]*$/);
});

const GRAPHS = {
  "graphs/camp.toml": `format = 1
[inputs]
sites = "points"
[outputs]
parts = "@copies"
[nodes]
parts = { type = "points", at = [{ at = [1, 0], asset = "tree" }, { at = [-1, 0], asset = "tree" }] }
copies = { type = "copy_points", source = "@parts", targets = "@sites" }
`,
  "graphs/pair.toml": `format = 1
[outputs]
parts = "@parts"
[nodes]
parts = { type = "points", at = [{ at = [0, 1], asset = "tree" }, { at = [0, -1], asset = "tree" }] }
`,
  "graphs/beads.toml": `format = 1
[inputs]
line = "curves"
[outputs]
beads = "@beads"
[nodes]
beads = { type = "sample_curve", curves = "@line", spacing = 5 }
`,
};

test("every offer can be dropped, and deleted again", async (t) => {
  const { folder, run, problems, listing } = await openRoutes(t, { "world.toml": WOODED_WORLD, ...GRAPHS });
  const { digest } = await built(folder);
  const { offers } = await listing();
  assert.ok(["forest", "fence", "camp", "pair", "beads"].every((type) => offers.some((offer) => offer.type === type)));
  const before = new Set((await instancesOf(folder)).map(({ id }) => id));
  const added = async () => (await instancesOf(folder)).filter(({ id }) => !before.has(id));
  const heightAt = await heightsOf(folder);
  for (const { type, takes } of offers) {
    const [name] = await run({ do: "drop", type, at: [40, 50, 0], radius: 12 });
    const isMisplaced = ["coast", "scree"].includes(type);
    assert.deepEqual(
      (await problems()).filter((text) => !(isMisplaced && text.includes("makes no points"))),
      [],
    );
    const first = await added();
    assert.ok(first.length > 0 || isMisplaced, type);
    assert.ok(
      first.every(({ x, y }) => Math.hypot(x - 40, y - 50) < 28),
      type,
    );
    assert.ok(type === "roadway" || first.every(({ x, y, z }) => Math.abs(z - heightAt(x, y)) < 0.5), type);
    if (takes === "point" || takes === "nothing") {
      await run({ do: "move_placed", name, at: [60, 50, 0] });
      assert.deepEqual(
        (await added()).map(({ id, x }) => [id, x - 20]),
        first.map(({ id, x }) => [id, x]),
      );
    }
    await run({ do: "delete_placed", name });
    const { curves, placed } = await listing();
    assert.deepEqual([curves, placed, (await built(folder)).digest], [[], [], digest], type);
  }
});

test("a second network leaves the layers of the first as they were", async (t) => {
  const layered = `${WOODED_WORLD}planting = { type = "plants", ground = "@ground", layers = "mask" }
yard = { type = "curve", through = [[10, 10], [40, 10], [40, 40], [10, 40]], closed = true }

[[layers]]
name = "ferns"
mask = 1
settings = { assets = "boulder" }
`;
  const { folder, run } = await openRoutes(t, layered);
  const before = await instancesOf(folder, "boulder");
  await run(
    { do: "drop", type: "forest", at: [0, 0, 0], curve: "@yard" },
    { do: "move_curve", curve: "@yard", by: [40, 0] },
  );
  const places = (some) => some.map(({ id, x, y }) => [id, x, y]);
  assert.deepEqual(places(await instancesOf(folder, "boulder")), places(before));
  const spruces = await instancesOf(folder, "spruce");
  assert.ok(spruces.length > 5 && spruces.every(({ x, y }) => x > 47 && x < 83 && y > 7 && y < 43));
});
