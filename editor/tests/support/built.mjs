// What `croft build` makes of a saved world.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { croft } from "./server.mjs";

const TEXTS = ["id", "node", "asset", "assembly", "part", "name"];

async function exported(folder, format, file) {
  const out = join(folder, "../out");
  await croft("build", folder, "-o", out, "--format", format, "--no-cache");
  return readFile(join(out, file), "utf8");
}

/** Of a CSV with no quoted commas. */
export function rowsOf(csv) {
  const [names, ...rows] = csv
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const value = (name, text) => (TEXTS.includes(name) || Number.isNaN(Number(text)) ? text : Number(text));
  return rows.map((row) => Object.fromEntries(names.map((name, column) => [name, value(name, row[column])])));
}

/** All, or those of one asset. Each also has its `yaw`. */
export async function instancesOf(folder, asset) {
  return rowsOf(await exported(folder, "csv", "instances.csv"))
    .filter((row) => asset === undefined || row.asset === asset)
    .map((row) => ({ ...row, yaw: (Math.atan2(2 * row.qw * row.qz, 1 - 2 * row.qz ** 2) * 180) / Math.PI }));
}

/** A function of x and y, for the places of the raster's samples. */
export async function rasterOf(folder, node) {
  const rows = rowsOf(await croft("inspect", folder, "--node", node, "--csv", "--no-cache"));
  const values = new Map(rows.map(({ x, y, value }) => [`${x} ${y}`, value]));
  return (x, y) => values.get(`${x} ${y}`);
}

/** Of its meshes, in Croft's axes. The volume and its centre are sums over tetrahedra. */
export async function measured(folder) {
  const lines = (await exported(folder, "obj", "meshes.obj")).split("\n").map((line) => line.split(" "));
  const vertices = lines.filter(([kind]) => kind === "v").map(([, x, y, z]) => [Number(x), -Number(z), Number(y)]);
  let [volume, moment] = [0, [0, 0, 0]];
  for (const [, ...corners] of lines.filter(([kind]) => kind === "f")) {
    const [a, b, c] = corners.map((corner) => vertices[Number.parseInt(corner, 10) - 1]);
    const part =
      a.reduce((sum, x, i) => sum + x * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]), 0) / 6;
    volume += part;
    moment = moment.map((sum, axis) => sum + (part * (a[axis] + b[axis] + c[axis])) / 4);
  }
  const ends = (pick) => [0, 1, 2].map((axis) => pick(...vertices.map((vertex) => vertex[axis])));
  return { volume, center: moment.map((sum) => sum / volume), low: ends(Math.min), high: ends(Math.max), vertices };
}

export function near(actual, expected, within = 1e-3) {
  const [got, wanted] = [[actual].flat(), [expected].flat()];
  assert.ok(
    wanted.every((number, index) => Math.abs(got[index] - number) <= within),
    `${got} is not within ${within} of ${wanted}`,
  );
}
