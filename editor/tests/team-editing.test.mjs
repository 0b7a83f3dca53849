import assert from "node:assert/strict";
import { readFile, stat, writeFile } from "node:fs/promises";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { croft, filesOf, makeWorld } from "./support/server.mjs";
import { openStream, post } from "./support/stream.mjs";
import { command, dab, GLADE, reportWhen, setParameter, startTeam } from "./support/team.mjs";

const NO_BUILDS = ["--on-change", "never"];

async function sources(folder) {
  const texts = { "world.toml": await readFile(join(folder, "world.toml"), "latin1") };
  return { ...texts, ...(await filesOf(folder, "paint/").catch(() => ({}))) };
}

test("a file is leased to its editor until that is released, and other files stay free", async (t) => {
  const team = await startTeam(t, GLADE, ["one", "two"], ...NO_BUILDS, "--lease", "1000");
  const [one, two] = ["one", "two"].map(team.address);
  const stream = await openStream(t, two);
  await command(one, dab([20, 20]));
  const painted = await sources(team.folder);
  const { leases } = await stream.next("state", (state) => state.leases.length > 0);
  assert.deepEqual(leases[0], { file: "paint/wood/0_0.png", user: "one" });
  await assert.rejects(command(two, dab([60, 60])), /one is editing 0_0.png/);
  assert.deepEqual(await sources(team.folder), painted);
  await command(two, setParameter("lift", 2));
  await command(one, { do: "release" });
  await command(two, dab([60, 60]));
  await assert.rejects(command(one, setParameter("lift", 3)), /two is editing world.toml/);
});

test("a lease expires, and a gesture that was left open cannot take back later work", async (t) => {
  const team = await startTeam(t, GLADE, ["one", "two"], ...NO_BUILDS, "--lease", "0.3");
  const [one, two] = ["one", "two"].map(team.address);
  const stream = await openStream(t, two);
  const { revision } = await command(one, { ...setParameter("lift", 1), gesture: "drag" });
  await stream.next("state", (state) => state.revision > revision && state.leases.length === 0);
  await command(two, setParameter("other", 5));
  await command(two, { do: "release" });
  await command(one, { do: "cancel_gesture", gesture: "drag" });
  assert.match((await sources(team.folder))["world.toml"], /lift = 1\nother = \{ default = 5/);
});

test("a command that is based on an outdated version is refused, also after a restart", async (t) => {
  const team = await startTeam(t, GLADE, ["one", "two"], ...NO_BUILDS, "--lease", "0");
  const [one, two] = ["one", "two"].map(team.address);
  const { revision: base } = await post(two, "revision", {});
  await command(one, setParameter("lift", 1));
  await assert.rejects(post(two, "command", { ...setParameter("lift", 2), base }), /one has changed world.toml since/);
  await assert.rejects(post(two, "command", setParameter("lift", 2)), /needs a "base"/);
  await post(two, "command", { ...dab([9, 9]), base });
  await post(one, "command", { ...setParameter("lift", 3), base });
  await team.kill();
  await team.start();
  await assert.rejects(post(two, "command", { ...setParameter("lift", 2), base }), /since you saw it/);
  assert.match((await sources(team.folder))["world.toml"], /lift = 3/);
});

test("undo takes back only one's own work, and gestures interleave", async (t) => {
  const team = await startTeam(t, GLADE, ["one", "two"], ...NO_BUILDS, "--lease", "0");
  const [one, two] = ["one", "two"].map(team.address);
  for (const step of [1, 2, 3]) {
    await command(one, { ...setParameter("lift", step), gesture: "drag", anew: true });
    await command(two, dab([10 * step, 20], { gesture: "stroke" }));
  }
  await command(two, { do: "end_gesture", gesture: "stroke" });
  const both = await sources(team.folder);
  await command(one, { do: "undo" });
  assert.deepEqual(await sources(team.folder), { ...both, "world.toml": GLADE });
  await assert.rejects(command(one, { do: "undo" }), /nothing to undo/);

  await command(one, dab([60, 60]));
  await assert.rejects(command(two, { do: "undo" }), /would lose that/);
  await command(one, { do: "undo" });
  await command(two, { do: "undo" });
  assert.deepEqual(await sources(team.folder), { "world.toml": GLADE });
});

test("a conflict with the disk is told, and only the lease's holder can settle it", async (t) => {
  const team = await startTeam(t, GLADE, ["one", "two"], ...NO_BUILDS, "--lease", "1000");
  const [one, two] = ["one", "two"].map(team.address);
  await command(two, dab([20, 20], { gesture: "stroke" }));
  await command(one, { ...setParameter("lift", 1), gesture: "drag" });
  const pulled = GLADE.replace("lift = 0", "lift = 77");
  await writeFile(join(team.folder, "world.toml"), pulled);
  await reportWhen(two, ({ problems }) => problems.length === 1 && /no edit is saved/.test(problems[0].message));
  for (const keep of ["disk", "mine"]) {
    await assert.rejects(command(two, { do: "resolve", file: "world.toml", keep }), /one is editing/);
  }
  await command(two, { do: "cancel_gesture", gesture: "stroke" });
  await command(one, { do: "resolve", file: "world.toml", keep: "disk" });
  assert.deepEqual(await sources(team.folder), { "world.toml": pulled });
});

test("a user is added to a file that has been edited, and an odd name is refused", async (t) => {
  const users = join(await makeWorld(t, ""), "users.toml");
  const table = `  [first]\r\nrole = "view"\r\ntoken = "${"1".repeat(32)}"`;
  await writeFile(users, table);
  const token = (await croft("token", users, "Zoë B")).trim();
  assert.equal(await readFile(users, "utf8"), `"Zoë B" = { role = "edit", token = "${token}" }\r\n${table}`);
  await assert.rejects(croft("token", users, "a\nb"), /cannot be shown as a name/);
});

test("no token, a viewer's, or one that was taken away changes nothing", async (t) => {
  const team = await startTeam(t, GLADE, ["one", "viewer"], ...NO_BUILDS);
  const { revision: base } = await post(team.address("viewer"), "revision", {});
  const tries = {
    command: { ...setParameter("lift", 1), base },
    export: { folder: "out", formats: ["csv"] },
    build_region: { region: [0, 0, 9, 9] },
  };
  const refuses = async (address, reason) => {
    for (const [route, body] of Object.entries(tries)) {
      await assert.rejects(post(address, route, body), reason);
    }
  };
  await refuses(team.address("viewer"), /may only view/);
  await refuses(team.address("0".repeat(32)), /token is missing or wrong/);
  await refuses(`${new URL(team.address("one")).origin}/`, /token is missing or wrong/);
  assert.equal((await stat(team.users)).mode & 0o777, 0o600);
  await writeFile(team.users, (await readFile(team.users, "utf8")).replace(/^one = .*$/m, ""));
  while (await post(team.address("one"), "revision", {}).catch(() => false)) {
    await setTimeout(50);
  }
  await refuses(team.address("one"), /token is missing or wrong/);
  assert.deepEqual(await sources(team.folder), { "world.toml": GLADE });
  await assert.rejects(stat(join(team.folder, "out")));
  assert.deepEqual((await post(team.address("viewer"), "builds", {})).queue, []);
});

test("beyond loopback it needs a proxy's address and users, and answers to that address alone", async (t) => {
  const team = await startTeam(t, GLADE, ["one"], ...NO_BUILDS);
  await team.kill();
  const proxied = ["--public-url", "https://croft.test"];
  await assert.rejects(croft("serve", team.folder, "--listen", "127.0.0.2"), /--public-url/);
  await assert.rejects(croft("serve", team.folder, ...proxied), /each user needs a token/);
  await assert.rejects(croft("serve", team.folder, "--public-url", "http://croft.test"), /TLS proxy/);
  await croft("token", join(team.folder, "users.toml"), "one");
  await assert.rejects(croft("serve", team.folder, "--users", join(team.folder, "users.toml")), /could read it/);

  await team.start(...proxied);
  const status = (headers) =>
    new Promise((resolve) =>
      request(team.address("one"), { headers }, (answer) => resolve(answer.resume().statusCode)).end(),
    );
  assert.equal(await status({ Host: "croft.test", Origin: "https://croft.test" }), 200);
  assert.equal(await status({ Host: "croft.test", Origin: "http://croft.test" }), 403);
  assert.equal(await status({ Host: "other.test" }), 403);
});
