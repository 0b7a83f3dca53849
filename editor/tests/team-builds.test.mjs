import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFile, mkdir, readdir, readlink, rm, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { built, croft, filesOf } from "./support/server.mjs";
import { post } from "./support/stream.mjs";
import { command, dab, GLADE, reportWhen, setParameter, startTeam } from "./support/team.mjs";

const newest = (number) => (report) => report.builds[0]?.number === number && report.activity === "";

test("a change is built and published with its difference, and the last few are kept", async (t) => {
  const team = await startTeam(t, GLADE, ["one"], "--on-change", "0", "--keep", "2", "--format", "csv");
  const one = team.address("one");
  const first = await reportWhen(one, newest(1));
  assert.equal(first.map.states, "f".repeat(16));

  await command(one, dab([12, 12]));
  const [second] = (await reportWhen(one, newest(2))).builds;
  assert.ok(second.cells_built < 16 && second.diff.added > 0 && second.diff.removed === 0 && second.diff.cells === 1);
  assert.equal((await fetch(`${one}api/diff/2`)).headers.get("Content-Type"), "image/png");

  await command(one, setParameter("lift", 4));
  await reportWhen(one, newest(3));
  const builds = join(team.folder, "builds");
  assert.deepEqual(
    (await readdir(builds)).filter((name) => !name.startsWith(".")),
    ["000002", "000003", "latest"],
  );
  assert.equal(await readlink(join(builds, "latest")), "000003");
  const local = join(team.folder, "../local");
  await croft("build", team.folder, "-o", local, "--format", "cells,csv");
  const { "build.json": summary, "diff.png": picture, ...published } = await filesOf(join(builds, "latest"));
  assert.deepEqual(published, await filesOf(local));
  assert.ok(picture && JSON.parse(summary).diff.moved > 0);
});

test("stale cells wait for the schedule, a region goes first, and the queue survives a restart", async (t) => {
  const team = await startTeam(t, GLADE, ["one"], "--on-change", "never", "--keep", "50");
  const one = team.address("one");
  await reportWhen(one, newest(1));
  await command(one, setParameter("lift", 1));
  await reportWhen(one, ({ map }) => map.states === "s".repeat(16));
  await post(one, "build_region", { region: [24, 0, 72, 24] });
  const { map, builds } = await reportWhen(one, newest(2));
  assert.equal(map.states, `sffs${"s".repeat(12)}`);
  const alone = await croft("build", team.folder, "--format", "none", "--region=24,0,72,24", "--json");
  assert.deepEqual([builds[0].user, builds[0].digest], ["one", JSON.parse(alone).digest]);

  // While another program has its turn at the world's files, no build can start.
  const other = spawn("flock", [team.folder, "sh", "-c", "echo; read line"]);
  await once(other.stdout, "data");
  await writeFile(join(team.folder, "notes.txt"), "");
  const asked = Array.from({ length: 3 }, (_, index) => [index, 0, 90, 90]);
  await Promise.all(asked.map((region) => post(one, "build_region", { region })));
  await team.kill();
  other.stdin.end();
  await team.start("--every", "1");
  const after = await reportWhen(one, (report) => report.queue.length === 0 && !report.builds[0].region);
  const served = new Set(after.builds.filter(({ region }) => region?.[2] === 90).map(({ region }) => region[0]));
  assert.equal(served.size, asked.length);

  await command(one, setParameter("lift", 2));
  const { digest } = await built(team.folder);
  await reportWhen(one, (report) => report.builds[0].digest === digest);
});

test("cells that fail are shown with their error, and the last good build stays", async (t) => {
  const script = `node.input("points", "points")
node.each_point(function(p) if p.x > 80 and p.z > 50 then error("too high") end end)`;
  const world = `${GLADE.replace('points = "@seeds"', 'points = "@checked"')}checked = { type = "check", points = "@seeds" }`;
  const team = await startTeam(
    t,
    { "world.toml": world, "scripts/check.lua": script },
    ["one"],
    "--on-change",
    "0",
    "--tasks",
    "16",
  );
  const one = team.address("one");
  await reportWhen(one, newest(1));
  await command(one, setParameter("lift", 100));
  const failed = await reportWhen(one, ({ problems }) => problems.length > 0);
  assert.match(failed.map.states, /^([fx]{3}x){4}$/);
  assert.ok(failed.map.states.includes("f"));
  assert.deepEqual([failed.problems[0].file, failed.builds.length], ["scripts/check.lua", 1]);
  assert.match(failed.problems[0].message, /too high/);

  await writeFile(join(team.folder, "world.toml"), "format = = 1");
  await reportWhen(
    one,
    ({ map, problems }) => map.states === "x".repeat(16) && problems.some(({ file }) => file === "world.toml"),
  );
  await writeFile(join(team.folder, "world.toml"), world);
  await reportWhen(one, ({ map, problems }) => map.states === "f".repeat(16) && problems.length === 0);
});

test("a build follows linked assets and navigation, takes no export, and is made again if deleted", async (t) => {
  const team = await startTeam(t, GLADE, ["one"]);
  await team.kill();
  const [one, builds] = [team.address("one"), join(team.folder, "builds")];
  await rm(builds, { recursive: true });
  await mkdir(join(team.folder, "../real/.kit"), { recursive: true });
  await writeFile(join(team.folder, "../real/.kit/a.toml"), "format = 1\n[params]\nspare = 1\n");
  await symlink("real", join(team.folder, "../lib"));
  const world = GLADE.replace("[world]", 'include = "../lib/.kit/a.toml"\n[world]');
  await writeFile(join(team.folder, "world.toml"), world);
  await team.start("--assets", join(team.folder, "../lib"), "--format", "navigation", "--on-change", "0");
  await reportWhen(one, newest(1));
  await writeFile(join(team.folder, "world.toml"), `${world}[navigation]\nradius = 2\n`);
  await reportWhen(one, newest(2));
  await assert.rejects(post(one, "export", { folder: "builds/latest", formats: ["cells"] }), /published builds/);

  await rm(builds, { recursive: true });
  await reportWhen(one, (report) => newest(1)(report) && report.builds.length === 1);
  assert.ok((await readdir(join(builds, "latest"))).includes("navigation.obj"));
});

test("a build whose file is written into meanwhile is started again", async (t) => {
  const team = await startTeam(t, GLADE, ["one"], "--on-change", "never", "--tasks", "16");
  for (let count = 0; count < 200; count += 1) {
    await appendFile(join(team.folder, "world.toml"), "#\n");
  }
  await reportWhen(team.address("one"), (report) => newest(1)(report) && report.problems.length === 0);
});
