// The folders for engines, read here by the rules that each engine documents. No engine runs.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import * as scene from "./expected.mjs";

const { exported, inThrees, isNear, minus, ORIGIN, plus, posed } = scene;
const text = (...path) => readFile(join(...path), "utf8");
const json = async (...path) => JSON.parse(await text(...path));
const numbersIn = (written) =>
  written
    .match(/\((.*)\)/)[1]
    .split(",")
    .map(Number);

function sectionsOf(source) {
  return source
    .split(/^\[/m)
    .slice(1)
    .map((body) => ({
      body,
      head: Object.fromEntries(
        [...body.split("\n")[0].matchAll(/(\w+)="([^"]*)"/g)].map(([, key, value]) => [key, value]),
      ),
      value: (key) => body.match(new RegExp(`^${key} = (.*)`, "m"))?.[1],
    }));
}

function surfacesOf(body) {
  const bytes = (key) =>
    [...body.matchAll(new RegExp(`"${key}": PackedByteArray\\("(.*)"`, "g"))].map(([, data]) =>
      Buffer.from(data, "base64"),
    );
  return bytes("index_data").flatMap((indices, surface) => {
    const vertices = bytes("vertex_data")[surface];
    const place = (vertex) => [0, 4, 8].map((at) => vertices.readFloatLE(12 * vertex + at));
    return inThrees(Array.from({ length: indices.length / 2 }, (_, at) => place(indices.readUInt16LE(2 * at))));
  });
}

const byRows = (n, place) =>
  [0, 4, 8].map((row) => n[row] * place[0] + n[row + 1] * place[1] + n[row + 2] * place[2] + n[row + 3]);

async function godotTriangles(file) {
  const sections = sectionsOf(await text(file));
  const resource = (reference) => sections.find(({ head }) => reference.includes(`"${head.id}"`));
  const corner = numbersIn(sections.find(({ head }) => head.name && !head.parent).value("transform")).slice(9);
  const triangles = [];
  for (const node of sections.filter(({ head }) => head.name && !head.name.includes("-lod"))) {
    // Godot's fronts are clockwise, unless the node is mirrored.
    const mirror = node.head.name.endsWith("-mirrored") ? -1 : 1;
    const add = (faces, map) => {
      const placed = faces.map((face) =>
        face.map((place) => scene.fromYUp(plus(corner, scene.times(map(place), [mirror, 1, 1])))),
      );
      triangles.push(...placed.map((face) => (mirror > 0 ? face.reverse() : face)));
    };
    if (node.value("mesh")) {
      add(surfacesOf(resource(node.value("mesh")).body), (place) => place);
    } else if (node.value("multimesh")) {
      const batch = resource(node.value("multimesh"));
      const faces = surfacesOf(await text(dirname(file), resource(batch.value("mesh")).head.path));
      const [buffer, stride] = [numbersIn(batch.value("buffer")), batch.value("use_custom_data") ? 16 : 12];
      assert.equal(buffer.length, stride * batch.value("instance_count"));
      for (let first = 0; first < buffer.length; first += stride) {
        add(faces, (place) => byRows(buffer.slice(first), place));
      }
    }
  }
  return triangles;
}

test("Godot's scenes land within a millimetre, with a body for each crate", async (t) => {
  const folder = join(await exported(t, "godot"), "godot");
  const files = (await json(folder, "world_index.json")).cells.map((cell) => join(folder, cell.scene[0]));
  scene.expectScene((await Promise.all(files.map(godotTriangles))).flat());
  const nodes = sectionsOf((await Promise.all(files.map((file) => text(file)))).join(""));
  assert.equal(nodes.filter(({ head }) => head.type === "StaticBody3D" && head.parent === "crates").length, 3);
  assert.equal(nodes.find(({ head }) => head.parent === "doors").value("is_locked"), "true");
  assert.ok(nodes.some(({ head }) => head.path === "res://door.tscn"));
  assert.equal(nodes.filter(({ head }) => head.type === "Area3D").length, 1);
});

test("Unity's files land within a millimetre", async (t) => {
  const folder = join(await exported(t, "unity"), "unity");
  const fromUnity = ([x, y, z]) => [x, z, y];
  const facesOf = (file, name) =>
    file.meshes
      .find((mesh) => mesh.name === name)
      .parts.flatMap(({ positions, indices }) => inThrees(indices.map((at) => inThrees(positions)[at])));
  const triangles = [];
  const properties = [];
  for (const { resource } of (await json(folder, "world.croft")).nodes[0].cells) {
    const cell = await json(folder, `Resources/${resource}.croft`);
    // Its fronts are clockwise, unless the scale mirrors.
    const add = (faces, pose) => {
      const placed = faces.map((face) => face.map((place) => fromUnity(posed(cell.nodes[0].pose, posed(pose, place)))));
      triangles.push(...placed.map((face) => (pose[7] > 0 ? face.reverse() : face)));
    };
    for (const node of cell.nodes) {
      properties.push(...(node.properties ?? []));
      add(node.mesh ? facesOf(cell, node.mesh) : [], node.pose);
      for (let first = 0; first < (node.poses ?? []).length; first += 10) {
        add(facesOf(await json(folder, node.batch), "lod0"), node.poses.slice(first, first + 10));
      }
    }
  }
  scene.expectLetters(triangles);
  scene.expectHut(triangles);
  assert.deepEqual(properties, [{ name: "isLocked", value: "true" }]);
  // As Unity's importers leave a glTF: with x negated.
  assert.ok(
    facesOf(await json(folder, "models/letter.croft"), "lod0")
      .flat()
      .some((place) => isNear(place, [-0.7, 1, -0.1])),
  );

  const { pose, size, resolution, heights } = (await json(folder, "terrain/land.croft")).nodes[1];
  const raw = await readFile(join(folder, heights));
  assert.deepEqual([resolution, raw.length], [33, 2 * 33 * 33]);
  const index = (along) => (along / size[0]) * (resolution - 1);
  scene.expectHeights(
    (x, y) =>
      pose[1] + (size[1] * raw.readUInt16LE(2 * (index(y - pose[2]) * resolution + index(x - pose[0])))) / 65536,
  );
});

function greyRows(png) {
  const [width, size] = [png.readUInt32BE(16), png[24] / 8];
  const packed = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    packed.push(
      png.subarray(at + 8, at + 8 + (png.toString("latin1", at + 4, at + 8) === "IDAT" ? png.readUInt32BE(at) : 0)),
    );
  }
  const [filtered, rows] = [inflateSync(Buffer.concat(packed)), []];
  for (let start = 0; start < filtered.length; start += 1 + width * size) {
    const [row, last] = [filtered.subarray(start + 1, start + 1 + width * size), rows.at(-1) ?? []];
    row.forEach((byte, at) => {
      const [left, up, corner] = [row[at - size] ?? 0, last[at] ?? 0, last[at - size] ?? 0];
      const miss = (guess) => Math.abs(left + up - corner - guess);
      const nearest = [left, up, corner].reduce((best, guess) => (miss(guess) < miss(best) ? guess : best));
      row[at] = byte + [0, left, up, (left + up) >> 1, nearest][filtered[start]];
    });
    rows.push(row);
  }
  return rows;
}

test("Unreal's table and landscape land within a millimetre", async (t) => {
  const folder = join(await exported(t, "unreal"), "unreal");
  const fromUnreal = ([x, y, z]) => [x / 100, -y / 100, z / 100];
  const lines = (await text(folder, "instances.csv")).split("\n");
  assert.match(lines[0], /^Name,Asset,Mesh,Transform,/);
  const tips = lines
    .filter((line) => line.includes(",letter,"))
    .map((line) => {
      const n = [...line.matchAll(/[XYZW]=([^,)]+)/g)].map(([, number]) => Number(number));
      return fromUnreal(posed([...n.slice(4, 7), ...n.slice(0, 4), ...n.slice(7)], [70, -10, 100]));
    });
  assert.ok(scene.LETTERS.every((letter) => tips.some((tip) => isNear(tip, scene.placedAs(letter, [0.7, 0.1, 1])))));

  const [, side, location, scale] = (await text(folder, "README.md"))
    .match(/land\.png` \| (.*) \| (.*) \| (.*) \|/)
    .map((part) => part.split(",").map(Number));
  const rows = greyRows(await readFile(join(folder, "landscape/land.png")));
  assert.deepEqual([side[0], rows.length], [127, 127]);
  scene.expectHeights((x, y) => {
    const level = rows[(-100 * y - location[1]) / scale[1]].readUInt16BE((2 * (100 * x - location[0])) / scale[0]);
    return (location[2] + ((level - 32768) / 128) * scale[2]) / 100;
  });

  const door = (await json(folder, "actors/16/0_1.json")).find((actor) => actor.path === "/Game/BP_Door");
  assert.deepEqual(door.properties, { is_locked: true });
  assert.ok(isNear(fromUnreal(door.pose), minus([5, 20, 1.5], ORIGIN)));
  const [lane] = await json(folder, "actors/curves.json");
  assert.ok(isNear(fromUnreal(posed(lane.pose, lane.points[2])), minus([14, 9, 2], ORIGIN)));
});
