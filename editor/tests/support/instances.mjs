// A world of a few instances, and comparing them.

import assert from "node:assert/strict";

export function assertNear(row, wanted, within = 1e-4) {
  for (const [key, value] of Object.entries(wanted)) {
    assert.ok(Math.abs(row[key] - value) <= within, `${key} is ${row[key]}, and should be ${value}`);
  }
}

/** On a slope where z = x / 4: a hut at 10, 10, and posts 4 m east and 3 m north of it. */
export const YARD = `format = 1

[world]
bounds = [0, 0, 64, 64]
cell_size = 32

[assets]
hut = { primitive = "box", size = [3, 3, 2], color = "#b06030" }
post = { primitive = "box", size = [1.5, 1.5, 1], color = "#3060b0" }

[nodes]
ground = { type = "formula", value = "x / 4" }
land = { type = "terrain", height = "@ground" }
things = { type = "spawn", points = "@yard" }

[nodes.yard]
type = "points"
surface = "@ground"
at = [{ at = [10, 10, 0], asset = "hut" }, { at = [14, 10, 0], asset = "post" }, { at = [10, 13, 0], asset = "post" }]
`;
