// glTF, as Khronos's validator and three.js read it.

import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Matrix4, Vector3 } from "../../editor/node_modules/three/build/three.module.js";
import { GLTFLoader } from "../../editor/node_modules/three/examples/jsm/loaders/GLTFLoader.js";
import { expectScene, exported, fromYUp, HOSTILE_TEXT, here, inThrees } from "./expected.mjs";

const validator = createRequire(join(here, "../../editor/"))("gltf-validator");

// What three.js uses of a browser to fetch a buffer.
globalThis.ProgressEvent ??= class {};
globalThis.fetch = async (request) => new Response(await readFile(new URL(request.url)));

async function expectValid(file) {
  const externalResourceFunction = async (uri) => new Uint8Array(await readFile(join(dirname(file), uri)));
  const report = await validator.validateBytes(new Uint8Array(await readFile(file)), { externalResourceFunction });
  assert.deepEqual(
    report.issues.messages.filter((message) => message.severity < 2),
    [],
    file,
  );
}

async function loaded(file) {
  await expectValid(file);
  const { scene } = await new GLTFLoader().parseAsync(
    new Uint8Array(await readFile(file)).buffer,
    `file://${dirname(file)}/`,
  );
  scene.updateMatrixWorld();
  return scene;
}

function trianglesOf(scene) {
  const triangles = [];
  scene.traverse((mesh) => {
    for (let copy = 0; mesh.isMesh && copy < (mesh.isInstancedMesh ? mesh.count : 1); copy++) {
      const map = new Matrix4();
      mesh.getMatrixAt?.(copy, map);
      map.premultiply(mesh.matrixWorld);
      const place = (vertex) =>
        fromYUp(
          new Vector3().fromBufferAttribute(mesh.geometry.attributes.position, vertex).applyMatrix4(map).toArray(),
        );
      // It chooses the front by the node alone.
      const flips = mesh.matrixWorld.determinant() < 0;
      triangles.push(
        ...inThrees([...mesh.geometry.index.array].map(place)).map((face) => (flips ? face.reverse() : face)),
      );
    }
  });
  return triangles;
}

async function filesUnder(folder) {
  const entries = await readdir(folder, { withFileTypes: true });
  const inner = entries.map((entry) =>
    entry.isDirectory() ? filesUnder(join(folder, entry.name)) : join(folder, entry.name),
  );
  return (await Promise.all(inner)).flat();
}

for (const flags of [[], ["--plain-nodes"]]) {
  test(`world.glb lands within a millimetre ${flags}`, async (t) => {
    const scene = await loaded(join(await exported(t, "glb", ...flags), "world.glb"));
    expectScene(trianglesOf(scene));
    assert.equal(scene.getObjectByName("birds_wren").userData.clip, HOSTILE_TEXT);
    assert.equal(scene.getObjectByProperty("isInstancedMesh", true) === undefined, flags.length > 0);
  });

  test(`so do the cells, each read alone ${flags}`, async (t) => {
    const folder = join(await exported(t, "gltf", ...flags), "gltf");
    const { cells } = JSON.parse(await readFile(join(folder, "cells.json")));
    expectScene((await Promise.all(cells.map(({ file }) => loaded(join(folder, file))))).flatMap(trianglesOf));
    await Promise.all((await filesUnder(folder)).filter((file) => file.endsWith(".glb")).map(expectValid));
  });
}

test("a plain node has its id and its attributes", async (t) => {
  const ages = [];
  (await loaded(join(await exported(t, "glb", "--plain-nodes"), "world.glb"))).traverse(({ name, userData }) => {
    if (name === `letters_letter_${userData.id}`) {
      ages.push(userData.properties.age);
    }
  });
  assert.deepEqual(ages.sort(), [7, 8, 9]);
});
