// Where all of world/world.toml must land, worked out without Croft. Triangles are [a, b, c] of [x, y, z], in Croft's
// axes, and counter-clockwise from outside.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const here = dirname(fileURLToPath(import.meta.url));
export const MILLIMETRE = 0.001;
export const ORIGIN = [1000.5, -2000, 30];
export const HOSTILE_TEXT = '=1+1 "é" </a>';
export const LETTERS = [
  { at: [1, 2, 3], angles: [0, 0, 30], scale: [1, 2, 3] },
  { at: [-5, 20, 2], angles: [0, 0, 30], scale: [-1, 2, 3] },
  { at: [25, 25, 5], angles: [20, 40, 60], scale: [2, 2, 2] },
];

// Each box of the letter F: its least corner, and its size.
const STROKES = [
  { low: [0, 0, 0], size: [0.2, 0.1, 1] },
  { low: [0.2, 0, 0.8], size: [0.5, 0.1, 0.2] },
  { low: [0.2, 0, 0.4], size: [0.3, 0.1, 0.2] },
];

export const run = async (program, words, options = {}) =>
  (await promisify(execFile)(program, words, { maxBuffer: 1 << 28, ...options })).stdout;

/** The folder that it is exported to, about ORIGIN. */
export async function exported(test, formats, ...more) {
  const folder = await mkdtemp(join(tmpdir(), "croft-readback-"));
  test.after(() => rm(folder, { recursive: true, force: true }));
  const croft = process.env.CROFT ?? join(here, "../../build/release/bin/croft");
  const words = ["--no-cache", "-o", folder, "--format", formats, `--origin=${ORIGIN}`, ...more];
  await run(croft, ["build", join(here, "world"), ...words]);
  return folder;
}

export const plus = (a, b) => a.map((part, axis) => part + b[axis]);
export const minus = (a, b) => a.map((part, axis) => part - b[axis]);
export const times = (a, b) => a.map((part, axis) => part * b[axis]);
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
const dot = (a, b) => times(a, b).reduce((sum, part) => sum + part);
export const isNear = (a, b) => Math.hypot(...minus(a, b)) < MILLIMETRE;
export const fromYUp = ([x, y, z]) => [x, -z, y];
export const inThrees = (list) => Array.from({ length: list.length / 3 }, (_, at) => list.slice(3 * at, 3 * at + 3));
export const groundAt = (x, y) => 0.1 * x + 0.05 * y + (x === -12 && y === 28 ? 6 : 0);

/** By ten numbers: a place, a quaternion and a scale. */
export function posed(pose, place) {
  const [axis, scaled] = [pose.slice(3, 6), times(place, pose.slice(7))];
  const swing = cross(axis, scaled).map((part) => 2 * part);
  return [swing.map((part) => part * pose[6]), cross(axis, swing), pose.slice(0, 3)].reduce(plus, scaled);
}

function turned(place, angles) {
  const result = [...place];
  angles.forEach((degrees, axis) => {
    const [u, v, radians] = [(axis + 1) % 3, (axis + 2) % 3, (degrees * Math.PI) / 180];
    const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
    [result[u], result[v]] = [result[u] * cos - result[v] * sin, result[u] * sin + result[v] * cos];
  });
  return result;
}

const cornersOf = ({ low, size }) =>
  Array.from({ length: 8 }, (_, bits) => plus(low, times(size, [bits & 1, (bits >> 1) & 1, bits >> 2])));

export const placedAs = ({ at, angles, scale }, place) => minus(plus(at, turned(times(place, scale), angles)), ORIGIN);

function expectSolid(triangles, boxes, pose, name) {
  const corners = boxes.flatMap(cornersOf).map((corner) => placedAs(pose, corner));
  const own = triangles.filter((face) => face.every((place) => corners.some((corner) => isNear(corner, place))));
  for (const corner of corners) {
    assert.ok(
      own.flat().some((place) => isNear(corner, place)),
      `${name} has no corner at ${corner}`,
    );
  }
  const volume = own.reduce(
    (sum, [a, b, c]) => sum + dot(minus(a, corners[0]), cross(minus(b, a), minus(c, a))) / 6,
    0,
  );
  const wanted = boxes.reduce((sum, { size }) => sum + Math.abs(times(size, pose.scale).reduce((a, b) => a * b)), 0);
  assert.ok(Math.abs(volume / wanted - 1) < 0.01, `${name} holds ${volume} m³ and not ${wanted}, so it is inside out`);
}

export function expectLetters(triangles) {
  for (const letter of LETTERS) {
    expectSolid(triangles, STROKES, letter, `the letter at ${letter.at}`);
  }
}

export function expectHut(triangles) {
  const pose = { at: [10, 26, 4], angles: [0, 0, 20], scale: [1, 1, 1] };
  expectSolid(triangles, [{ low: [-2, -1, -1.5], size: [4, 2, 3] }], pose, "the hut");
}

/** Each square has its two triangles, facing up. */
export function expectGround(triangles) {
  const vertex = (x, y) => minus([x, y, groundAt(x, y)], ORIGIN);
  const upward = triangles.filter(([a, b, c]) => cross(minus(b, a), minus(c, a))[2] > 3.9);
  const has = (...corners) =>
    upward.some((face) => corners.every((corner) => face.some((place) => isNear(corner, place))));
  for (let x = -16; x < 32; x += 2) {
    for (let y = 0; y < 32; y += 2) {
      const diagonal = [vertex(x, y), vertex(x + 2, y + 2)];
      assert.ok(has(...diagonal, vertex(x + 2, y)) && has(...diagonal, vertex(x, y + 2)), `no ground at ${x}, ${y}`);
    }
  }
}

/** `heightAt` is given a place relative to ORIGIN, and gives a height relative to it. */
export function expectHeights(heightAt) {
  for (let x = -16; x <= 32; x += 2) {
    for (let y = 0; y <= 32; y += 2) {
      const height = heightAt(x - ORIGIN[0], y - ORIGIN[1]) + ORIGIN[2];
      assert.ok(Math.abs(height - groundAt(x, y)) < MILLIMETRE, `the ground at ${x}, ${y} is at ${height}`);
    }
  }
}

export function expectScene(triangles) {
  expectLetters(triangles);
  expectHut(triangles);
  expectGround(triangles);
}
