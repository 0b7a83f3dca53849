// Worlds for the curve tool, and its routes.

import { makeWorld, startServer } from "./server.mjs";
import { openStream, post } from "./stream.mjs";

export const EMPTY_WORLD = "format = 1\n\n[world]\nbounds = [0, 0, 96, 96]\n";

export const WOODED_WORLD = `${EMPTY_WORLD}
[assets]
tree = { primitive = "pyramid", size = [1, 1, 3], color = "#20a020" }

[nodes]
# The land falls to the south.
ground = { type = "formula", value = "10 + y / 12 + 2 * sin(x / 9)" }
land = { type = "terrain", height = "@ground" }
seeds = { type = "scatter", surface = "@ground", density = 0.05 }
trees = { type = "spawn", points = "@seeds", assets = "tree" }
`;

/** In plan. */
export function distanceToLine({ x, y }, corners) {
  const distances = corners.slice(1).map(([toX, toY], index) => {
    const [fromX, fromY] = corners[index];
    const [east, north] = [toX - fromX, toY - fromY];
    const share = Math.min(Math.max(((x - fromX) * east + (y - fromY) * north) / (east ** 2 + north ** 2), 0), 1);
    return Math.hypot(x - fromX - share * east, y - fromY - share * north);
  });
  return Math.min(...distances);
}

/** A server with no page. `run` sends commands, saves, and gives the names that the last one made. */
export async function openRoutes(test, files) {
  const folder = await makeWorld(test, files);
  const { address } = await startServer(test, folder);
  const run = async (...commands) => {
    let made;
    for (const command of commands) {
      ({ made } = await post(address, "command", command));
    }
    await post(address, "command", { do: "save" });
    return made;
  };
  const problems = async () => {
    const { next } = await openStream(test, address);
    const { version } = await next("state");
    const results = await next("results", (message) => message.version === version && message.progress === 1);
    const { digest, problems = [], warnings = [] } = results;
    return [...problems, ...warnings].map(({ message }) => message).concat(digest ? [] : ["it was not built"]);
  };
  return { folder, run, problems, listing: () => post(address, "curves", {}) };
}

export const drawing = (kind, corners, closed = false) => ({
  do: "draw_curve",
  kind,
  closed,
  through: corners.map(([x, y, z = 0]) => [x, y, z]),
});
