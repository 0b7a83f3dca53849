// Exports, as OpenUSD, assimp, Blender and a C# compiler read them. `./dev test --all` installs those.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import * as scene from "./expected.mjs";

const { exported, here, run } = scene;
const usd = process.env.OPENUSD ?? join(here, "../../build/openusd");

test("OpenUSD finds the stage valid, and within a millimetre", async (t) => {
  const folder = await exported(t, "usd,unreal,csv");
  const read = async (stage) => {
    await run(join(usd, "bin/usdchecker"), [stage]);
    return JSON.parse(await run(join(usd, "bin/python"), [join(here, "read_usd.py"), stage]));
  };
  const { triangles, ids, ages, clips } = await read(join(folder, "usd/world.usda"));
  scene.expectScene(triangles);
  const rows = (await readFile(join(folder, "instances.csv"), "utf8")).trim().split("\n").slice(1);
  assert.deepEqual(ids.sort(), rows.map((row) => row.slice(0, 16)).sort());
  assert.deepEqual([ages.sort(), clips], [[7, 8, 9], [scene.HOSTILE_TEXT]]);
  scene.expectLetters((await read(join(folder, "unreal/usd/world.usda"))).triangles);
});

test("assimp reads plain nodes, and Unreal's blocks", async (t) => {
  const folder = await exported(t, "glb,unreal", "--plain-nodes");
  const read = async (file, unit) => {
    await run("assimp", ["export", file, "seen.obj", "-ptv"], { cwd: folder });
    const lines = (await readFile(join(folder, "seen.obj"), "utf8"))
      .split("\n")
      .map((line) => line.trim().split(/\s+/));
    const places = lines
      .filter(([word]) => word === "v")
      .map((words) => scene.fromYUp(words.slice(1, 4).map((part) => part * unit)));
    return lines
      .filter(([word]) => word === "f")
      .map((words) => words.slice(1).map((corner) => places[Number.parseInt(corner, 10) - 1]));
  };
  // It leaves the triangles under a mirrored node as they are stored, where glTF has a reader turn them over.
  const mirrored = scene.placedAs(scene.LETTERS[1], [0.35, 0.05, 0.5]);
  const isMirrored = (face) => face.every((place) => Math.hypot(...scene.minus(place, mirrored)) < 1.6);
  scene.expectScene((await read("world.glb", 1)).map((face) => (isMirrored(face) ? face.reverse() : face)));
  // The hut, and then its collision.
  scene.expectHut((await read("unreal/meshes.fbx", 0.01)).slice(0, 12));
});

test("Blender reads the cells with plain nodes, and Unreal's blocks", async (t) => {
  const folder = await exported(t, "gltf,unreal", "--plain-nodes");
  const read = async (...files) => {
    const words = [
      "--background",
      "--factory-startup",
      "--python-exit-code",
      "1",
      "--python",
      join(here, "read_in_blender.py"),
    ];
    await run("blender", [...words, "--", join(folder, "seen.json"), ...files]);
    return JSON.parse(await readFile(join(folder, "seen.json")));
  };
  const { cells } = JSON.parse(await readFile(join(folder, "gltf/cells.json")));
  scene.expectScene(await read(...cells.map(({ file }) => join(folder, "gltf", file))));
  scene.expectHut(await read(join(folder, "unreal/meshes.fbx")));
});

test("the scripts for Unity and Unreal parse", async (t) => {
  const folder = await exported(t, "unity,unreal");
  await run("mcs", ["--parse", "-define:CROFT_SPLINES", "-recurse:*.cs"], { cwd: join(folder, "unity") });
  await run("python3", ["-m", "py_compile", join(folder, "unreal/place_actors.py")]);
});
