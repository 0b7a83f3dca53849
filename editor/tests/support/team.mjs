// `croft serve`, with users.

import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { croft, makeWorld, startServing } from "./server.mjs";
import { post } from "./stream.mjs";

export const GLADE = `format = 1
[world]
bounds = [0, 0, 96, 96]
cell_size = 24
spacing = 2
[params]
lift = 0
[assets]
post = { primitive = "box", size = [1, 1, 2], color = "#7a5a3a" }
[nodes]
ground = { type = "formula", value = "$lift + 0.05 * x" }
land = { type = "terrain", height = "@ground" }
wood = { type = "paint" }
seeds = { type = "scatter", surface = "@ground", density = 0.1, mask = "0.1 + @wood" }
posts = { type = "spawn", points = "@seeds", assets = "post" }
`;

/** A name that starts with "viewer" may only view. `start` starts the server again, on the same port. */
export async function startTeam(test, files, names, ...options) {
  const servers = [];
  // Before the world is deleted, into which it writes.
  test.after(() => Promise.all(servers.map(({ kill }) => kill())));
  const folder = await makeWorld(test, files);
  const users = join(dirname(folder), "users.toml");
  const tokens = {};
  for (const name of names) {
    tokens[name] = (await croft("token", users, name, "--role", name.startsWith("viewer") ? "view" : "edit")).trim();
  }
  const start = async (...more) => {
    const port = servers.length > 0 ? ["--port", new URL(servers[0].address).port] : [];
    servers.push(await startServing(test, ["serve", folder, "--users", users, ...options, ...port, ...more]));
  };
  await start();
  return {
    folder,
    users,
    start,
    kill: () => servers.at(-1).kill(),
    address: (name) => servers[0].address.replace("TOKEN", tokens[name] ?? name),
  };
}

/** Based on the latest revision. */
export async function command(address, body) {
  return post(address, "command", { base: (await post(address, "revision", {})).revision, ...body });
}

export function setParameter(name, value) {
  return { do: "set_parameter", graph: "", name, key: "default", value };
}

export function dab(place, more = {}) {
  return { do: "brush", target: "wood", kind: "paint", dabs: [place], radius: 5, strength: 1, falloff: 0, ...more };
}

/** The first answer to `builds` of which it holds. */
export async function reportWhen(address, holds) {
  for (const deadline = Date.now() + 120_000; ; await setTimeout(50)) {
    const report = await post(address, "builds", {});
    if (holds(report)) {
      return report;
    }
    if (Date.now() > deadline) {
      throw new Error(`it never came to that: ${JSON.stringify(report)}`);
    }
  }
}
