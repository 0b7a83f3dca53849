// The walker's body, stepped without a browser over the collision that the server sends.

import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { build } from "esbuild";
import { near } from "./support/built.mjs";
import { planWorld } from "./support/plans.mjs";
import { built, makeWorld, project, startServer } from "./support/server.mjs";

const { outputFiles } = await build({
  stdin: {
    contents: `export * from "./viewport/tools/walk/Body"; export * from "./viewport/tools/walk/Obstacles";
      export * from "./api/frames"; export { Vector3 } from "three";`,
    resolveDir: join(project, "editor/src"),
  },
  bundle: true,
  format: "esm",
  write: false,
});
const source = `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`;
const { Body, Obstacles, readFrame, STEP_SECONDS, Vector3 } = await import(source);

async function obstaclesOf(t, world) {
  const folder = await makeWorld(t, world);
  await built(folder);
  const { address } = await startServer(t, folder);
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`${address}api/collision`, { method: "POST", headers, body: '{"at":[16,16]}' });
  return new Obstacles(readFrame(await response.arrayBuffer()));
}

function bodyAt(obstacles, place) {
  const body = new Body(obstacles, () => ({ height: 1.8, stepHeight: 0.4, slopeLimit: 45 }));
  body.dropAt(new Vector3(...place));
  return body;
}

/** Where it ends, and the highest that its feet have been. */
function walked(obstacles, from, velocity, seconds, jumps = false) {
  const body = bodyAt(obstacles, from);
  let top = -Infinity;
  for (let step = 0; step < seconds / STEP_SECONDS; ++step) {
    body.step({ velocity: new Vector3(...velocity, 0), jumps });
    top = Math.max(top, body.feet.z);
  }
  return [...body.feet.toArray(), top];
}

function boxes(list, collider = 'collider = "mesh"') {
  const nodes = list.map(
    ([center, size], index) => `b${index} = { type = "box", center = [${center}], size = [${size}] }`,
  );
  return `${nodes.join("\n")}\nout = { type = "output_mesh", meshes = [${list.map((_, index) => `"@b${index}"`)}], ${collider} }`;
}

test("steps are climbed up to their limit, walls are slid along, and heads need room", async (t) => {
  const stairs = [0, 1, 2, 3, 4].map((step) => [
    [2, 12 + step / 8, 0.1 * (step + 1)],
    [2, 4 - step / 4, 0.2 * (step + 1)],
  ]);
  const others = [
    [
      [6, 12, 0.19],
      [2, 4, 0.38],
    ],
    [
      [10, 12, 0.25],
      [2, 4, 0.5],
    ],
    [
      [14, 12, 2.2],
      [2, 4, 1],
    ],
    [
      [18, 12, 2.5],
      [2, 4, 1],
    ],
    [
      [26, 10.01, 1.5],
      [10, 0.02, 3],
    ],
  ];
  const obstacles = await obstaclesOf(t, planWorld("0", boxes([...stairs, ...others])));
  const north = (x, jumps) => walked(obstacles, [x, 7, 0], [0, 3], 2, jumps);
  near(north(2), [2, 13, 1], 0.03);
  near(north(6), [6, 13, 0.38], 0.03);
  near(north(10), [10, 9.7, 0], 0.01);
  near(north(10, true)[1], 13, 0.3);
  near(north(14), [14, 9.7, 0], 0.01);
  near(north(18), [18, 13, 0], 0.03);
  near(walked(obstacles, [18, 12, 0], [0, 0], 1, true)[3], 0.2, 0.05);
  near(walked(obstacles, [2, 2, 0], [0, 0], 1, true)[3], 5 ** 2 / (2 * 14), 0.03);
  near(walked(obstacles, [23, 9, 0], [3, 7], 2), [29, 9.7, 0], 0.03);
});

test("a slope is climbed up to the limit, and a steeper one is slid down", async (t) => {
  for (const [degrees, climbs] of [
    [43, true],
    [47, false],
    [70, false],
  ]) {
    const slope = Math.tan((degrees * Math.PI) / 180);
    const obstacles = await obstaclesOf(t, planWorld(`max(0, y - 10) * ${slope}`));
    const [, y, z] = walked(obstacles, [16, 7, 0], [0, 3], 3);
    near([y, z], climbs ? [16, 6 * slope] : [10, 0], climbs ? 0.03 : 0.2);
    near(walked(obstacles, [16, 13, 99], [0, 0], 3)[1], climbs ? 13 : 10, 0.3);
    assert.equal(walked(obstacles, [16, 7, 0], [0, 7], 5, true)[3] > 2, climbs);
  }
});

test("holes, water and all that has no collider hold nobody up", async (t) => {
  const things = `${boxes(
    [
      [
        [4, 12, 1],
        [2, 2, 2],
      ],
    ],
    'seed = "a"',
  )}
pond = { type = "box", center = [8, 12, 0], size = [2, 4, 0.4], surface_tag = "water" }
water = { type = "output_mesh", meshes = "@pond", collider = "mesh" }
spot = { type = "points", at = [[12, 12, 0]] }
big = { type = "transform", points = "@spot", scale = [10, 10] }
bush = { type = "spawn", points = "@big", assets = "tuft" }`;
  const world = planWorld("0", things).replace('height = "@ground"', 'height = "@ground", holes = "x > 19 and y > 9"');
  const obstacles = await obstaclesOf(t, world);
  for (const x of [4, 8, 12]) {
    near(walked(obstacles, [x, 7, 0], [0, 3], 2), [x, 13, 0, 0], 0.03);
  }
  assert.ok(walked(obstacles, [24, 7, 0], [0, 3], 2)[2] < -3);
  assert.deepEqual(obstacles.collision.passable, ["out"]);
});

test("the walker gets out of a wall or a block that is built through it, and waits at the edge of what is known", async (t) => {
  const bare = await obstaclesOf(t, planWorld("0").replace("[0, 0, 32, 32]", "[-99, -99, 99, 99]"));
  const builtUp = await obstaclesOf(
    t,
    planWorld(
      "0",
      boxes([
        [
          [8, 8, 1.5],
          [6, 0.3, 3],
        ],
        [
          [20, 20, 1],
          [6, 6, 2],
        ],
      ]),
    ),
  );
  const [inWall, inBlock] = [
    [8, 8.05, 0],
    [20, 20, 0],
  ].map((place) => bodyAt(bare, place));
  inWall.meet(builtUp);
  inBlock.meet(builtUp);
  near(inWall.feet.toArray(), [8, 8.5, 0], 0.11);
  near(inBlock.feet.toArray(), [20, 20, 2]);
  near(walked(bare, [16, 16, 0], [7, 0], 6), [39.4, 16, 0], 0.1);
});
