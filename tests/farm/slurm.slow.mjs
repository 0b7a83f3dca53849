// It needs to be root, to give Slurm a network that has only loopback.

import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { croft, filesOf, makeWorld, program } from "../../editor/tests/support/server.mjs";
import { GLADE, reportWhen, startTeam } from "../../editor/tests/support/team.mjs";
import { run, startCluster, until } from "./cluster.mjs";

// The script makes a batch take long enough to be killed in.
const WORLD = {
  "world.toml": `format = 1
[world]
bounds = [0, 0, 256, 256]
cell_size = 32
[params]
limit = 1000
[assets]
post = { primitive = "box", size = 1 }
[nodes]
hills = { type = "noise", wavelength = 80 }
ground = { type = "erode", terrain = "@hills", area = [0, 0, 256, 256] }
land = { type = "terrain", height = "@ground" }
seeds = { type = "scatter", surface = "@ground", density = 0.5 }
slowed = { type = "slow", points = "@seeds", limit = "$limit" }
posts = { type = "spawn", points = "@slowed", assets = "post" }
`,
  "scripts/slow.lua": `node.input("points", "points")
node.param("limit", "float")
node.each_point(function(p)
  if p.x > params.limit then error("too far east") end
  for step = 1, 1500 do p.z = p.z + 1e-6 end
end)`,
};

function startBuild(folder, ...more) {
  const words = ["build", folder, "-o", join(folder, "farmed"), "--format", "cells,glb", "--farm", "slurm", ...more];
  let child;
  const ended = new Promise((resolve) => {
    child = execFile(program, [...words, "--tasks", "6", "--no-cache"], (error, _, errors) =>
      resolve({ error, errors }),
    );
  });
  return { child, ended };
}

const runningOn = async (node) => (await run("squeue", "-h", "-t", "running", "-w", node, "-o", "%i")).trim();
const hasNoJobs = async () => (await run("squeue", "-h", "-t", "pending,running")) === "";

async function onSlurm(t) {
  const cluster = await startCluster(t);
  const folder = await makeWorld(t, WORLD);
  await croft("build", folder, "-o", join(folder, "local"), "--format", "cells,glb", "--no-cache");
  const local = await filesOf(join(folder, "local"));
  const expectLocal = async (build) => {
    const { error, errors } = await build.ended;
    assert.ifError(error);
    assert.deepEqual(await filesOf(join(folder, "farmed")), local);
    await rm(join(folder, "farmed"), { recursive: true });
    return errors;
  };

  await t.test("the build is byte for byte the local one", () => expectLocal(startBuild(folder)));

  await t.test("a task that is killed is submitted again", async () => {
    const build = startBuild(folder);
    await until(() => runningOn("two"));
    await run("scancel", "--state=pending", "--user=root");
    assert.match(await expectLocal(build), /died, and is submitted again/);
  });

  await t.test("a failing task's own error is told, and no job is left", async () => {
    const { error, errors } = await startBuild(folder, "--set", "limit=200").ended;
    assert.equal(error.code, 2);
    assert.match(errors, /slow\.lua:4: .*too far east[\s\S]*the farm's task "cells-/);
    assert.ok(await hasNoJobs());
    assert.match((await startBuild(folder, "--farm-option=--partition=none").ended).errors, /invalid partition/i);
  });

  await t.test("Ctrl-C cancels the jobs", async () => {
    const { child, ended } = startBuild(folder);
    await until(() => runningOn("two"));
    child.kill("SIGINT");
    assert.equal((await ended).error.signal, "SIGINT");
    assert.ok(await hasNoJobs());
    assert.ok(!(await readdir(folder)).includes("farmed"));
  });

  await t.test("croft serve builds on it", async (inner) => {
    const team = await startTeam(inner, GLADE, ["one"], "--farm", "slurm");
    const { builds } = await reportWhen(team.address("one"), (report) => report.builds.length > 0);
    assert.equal(builds[0].digest, JSON.parse(await croft("build", team.folder, "--format", "none", "--json")).digest);
  });

  await t.test("it is the same when a node dies midway", async () => {
    const build = startBuild(folder);
    await until(() => runningOn("two"));
    await cluster.kill("two");
    await expectLocal(build);
    assert.match(await run("sinfo", "-h", "-n", "two", "-o", "%T"), /down/);
  });
}

if (process.env.CROFT_HAS_OWN_NETWORK) {
  test("on Slurm", onSlurm);
} else {
  test("on Slurm, in a network of its own", () => {
    const env = { ...process.env, CROFT_HAS_OWN_NETWORK: "1", NODE_TEST_CONTEXT: undefined };
    const inner = spawnSync("unshare", ["--net", process.execPath, fileURLToPath(import.meta.url)], {
      env,
      encoding: "utf8",
    });
    assert.equal(inner.status, 0, inner.stdout + inner.stderr);
  });
}
