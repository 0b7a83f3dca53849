import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, symlink, writeFile } from "node:fs/promises";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { openPage } from "./support/browser.mjs";
import { croft, filesOf, makeWorld, startServer } from "./support/server.mjs";
import { openStream, post } from "./support/stream.mjs";

const WORLD = `format = 1
[world]
bounds = [0, 0, 64, 64]
[params]
lift = 1
[nodes]
ground = { type = "formula", value = "$lift" }
land = { type = "terrain", height = "@ground" }
`;
const CHANGE = { do: "set_parameter", graph: "", name: "lift", key: "default", value: 2 };

// Without fetch, which would not send these headers.
function statusOf(address, { method = "POST", path, headers = {}, body = JSON.stringify(CHANGE) }) {
  const { port, pathname } = new URL(address);
  return new Promise((resolve, reject) => {
    const options = {
      host: "127.0.0.1",
      port,
      method,
      path: path ?? `${pathname}api/command`,
      headers: { "Content-Type": "application/json", ...headers },
    };
    request(options, (response) => {
      resolve(response.statusCode);
      response.destroy();
    })
      .on("error", reject)
      .end(method === "POST" ? body : undefined);
  });
}

async function assertUnchanged(t, address) {
  assert.deepEqual((await (await openStream(t, address)).next("state")).unsaved, []);
}

test("it listens on the loopback interface alone", async (t) => {
  const { address } = await startServer(t, await makeWorld(t, WORLD));
  const port = Number(new URL(address).port).toString(16).toUpperCase().padStart(4, "0");
  const tables = ["/proc/net/tcp", "/proc/net/tcp6"].filter((file) => existsSync(file));
  const rows = (await Promise.all(tables.map((file) => readFile(file, "utf8")))).join("").split("\n");
  const listening = rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, local, , state]) => state === "0A" && local.endsWith(`:${port}`));
  assert.deepEqual(
    listening.map(([, local]) => local),
    [`0100007F:${port}`],
  );
});

test("nothing is served without the token, which is new each time", async (t) => {
  const { address } = await startServer(t, await makeWorld(t, WORLD));
  const other = await startServer(t, await makeWorld(t, WORLD));
  const root = new URL(address).pathname;
  assert.match(root, /^\/[0-9a-f]{32}\/$/);
  for (const wrong of ["/", new URL(other.address).pathname, `${root.slice(0, -2)}/`, `${root.slice(0, -1)}0/`]) {
    assert.equal(await statusOf(address, { path: `${wrong}api/command` }), 403);
    for (const route of ["", "editor.js", "api/stream?page=a"]) {
      assert.equal(await statusOf(address, { method: "GET", path: wrong + route }), 403);
    }
  }
  await assertUnchanged(t, address);
  assert.equal(await statusOf(address, {}), 200);
});

test("another Host or Origin is refused", async (t) => {
  const { address } = await startServer(t, await makeWorld(t, WORLD));
  const { port, origin } = new URL(address);
  for (const name of ["example.test", "localhost.example.test", "127.0.0.1.example.test"]) {
    assert.equal(await statusOf(address, { headers: { Host: `${name}:${port}` } }), 403);
  }
  for (const Origin of ["http://example.test", "null", "http://127.0.0.1:1", `${origin}.example.test`]) {
    assert.equal(await statusOf(address, { headers: { Origin } }), 403);
  }
  assert.equal(await statusOf(address, { headers: { "Content-Type": "text/plain" } }), 415);
  await assertUnchanged(t, address);
  const local = `localhost:${port}`;
  assert.equal(await statusOf(address, { headers: { Host: local, Origin: `http://${local}` } }), 200);
});

test("requests that are too large or badly formed are refused, and it goes on", async (t) => {
  const { address } = await startServer(t, await makeWorld(t, WORLD));
  assert.equal(await statusOf(address, { headers: { "Content-Length": 5 << 20 }, body: "" }), 413);
  assert.equal(await statusOf(address, { headers: { "Transfer-Encoding": "chunked" } }), 411);
  assert.equal(await statusOf(address, { headers: { "Content-Encoding": "gzip" } }), 415);
  assert.equal(await statusOf(address, { method: "DELETE" }), 405);
  const deep = `{"do":${"[".repeat(100_000)}${"]".repeat(100_000)}}`;
  for (const body of [deep, "", "[]", "{", "{}", '{"do":7}', '{"do":"fly"}', '{"do":"set"}', '{"do":"resolve"}']) {
    assert.equal(await statusOf(address, { body }), 400, body.slice(0, 20));
  }
  await assert.rejects(post(address, "explain", { at: [1e300, 0], radius: 1 }), /beyond the limit/);
  await assertUnchanged(t, address);
});

// All that the server sends before it hangs up.
function answersTo(address, text) {
  return new Promise((resolve) => {
    let answers = "";
    const socket = connect(new URL(address).port, "127.0.0.1", () => socket.write(text));
    socket.on("data", (bytes) => {
      answers += bytes;
    });
    socket.on("error", () => {}).on("close", () => resolve(answers.match(/HTTP\/1\.1 \d+/g) ?? []));
  });
}

test("a head is read only so far, and a refused body is not taken for a request", async (t) => {
  const { address } = await startServer(t, await makeWorld(t, WORLD));
  const { host, pathname } = new URL(address);
  const get = (headers) => `GET ${pathname} HTTP/1.1\r\nHost: ${host}\r\n${headers}\r\n`;
  const last = "Connection: close\r\n";
  assert.deepEqual(await answersTo(address, get("a: b\r\n".repeat(10_000) + last)), ["HTTP/1.1 200"]);
  assert.ok(!(await answersTo(address, get("a: b\r\n".repeat(12_000) + last))).includes("HTTP/1.1 200"));
  const refused = `POST /wrong/api/command HTTP/1.1\r\nHost: ${host}\r\nContent-Length: ${get("").length}\r\n\r\n`;
  assert.deepEqual(await answersTo(address, refused + get("") + get(last)), ["HTTP/1.1 403", "HTTP/1.1 200"]);
});

test("only the page's own files are served", async (t) => {
  const { address } = await startServer(t, await makeWorld(t, WORLD));
  const root = new URL(address).pathname;
  for (const name of ["world.toml", "../world.toml", "..%2Fworld.toml", "..", "api/image/../../world.toml"]) {
    assert.equal(await statusOf(address, { method: "GET", path: root + name }), 404);
  }
});

async function worldBesideLibrary(t, text) {
  const folder = await makeWorld(t, text);
  const library = join(folder, "../library");
  await mkdir(library);
  await writeFile(join(library, "more.toml"), "format = 1\n[params]\nhidden_number = 4\n");
  await writeFile(join(library, "post.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  await writeFile(join(library, "corners.bin"), new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]));
  await writeFile(join(library, "parts.csv"), "asset,x,y,z\npost,0,0,0\n");
  await symlink(library, join(folder, "linked"));
  const gltf = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: "../library/corners.bin", byteLength: 36 }],
  };
  await writeFile(join(folder, "post.gltf"), JSON.stringify(gltf));
  return { folder, library };
}

const READERS = {
  "an included file": WORLD.replace("[world]", 'include = "../library/more.toml"\n[world]'),
  "an included folder": WORLD.replace("[world]", 'include = "../library"\n[world]'),
  "a model": `${WORLD}[assets]\npost = { file = "../library/post.obj" }\n`,
  "a model behind a link": `${WORLD}[assets]\npost = { file = "linked/post.obj" }\n`,
  "a glTF's buffer": `${WORLD}[assets]\npost = { file = "post.gltf" }\n`,
  "an assembly": `${WORLD}camp = { type = "assembly", file = "../library/parts.csv" }\n[assets]\npost = { primitive = "box" }\n`,
};

for (const [what, text] of Object.entries(READERS)) {
  test(`${what} outside the world is read only if its folder was named`, async (t) => {
    const { folder, library } = await worldBesideLibrary(t, text);
    const confined = await startServer(t, folder);
    const stream = await openStream(t, confined.address);
    assert.doesNotMatch(JSON.stringify(await stream.next("state")), /hidden_number/);
    assert.match((await stream.next("status")).problems[0].message, /outside the world's folder.*--assets/);
    assert.deepEqual((await post(confined.address, "files", { endings: [".obj"] })).files, []);
    await confined.kill();

    const { address } = await startServer(t, folder, "--assets", library);
    assert.deepEqual((await (await openStream(t, address)).next("status")).problems, []);
    assert.deepEqual((await post(address, "files", { endings: [".obj"] })).files, ["../library/post.obj"]);
  });
}

test("nothing is written outside the world", async (t) => {
  const { folder, library } = await worldBesideLibrary(t, WORLD);
  const before = await filesOf(library);
  await symlink(library, join(folder, "graphs"));
  await mkdir(join(folder, "out"));
  await symlink(library, join(folder, "out/cells"));
  const { address } = await startServer(t, folder);
  for (const target of ["../library", library, "linked", "linked/new", "missing/../linked", "out"]) {
    await assert.rejects(post(address, "export", { folder: target, formats: ["csv", "cells"] }), /outside/, target);
  }
  for (const name of ["hills", "../../library/hills"]) {
    await assert.rejects(post(address, "command", { do: "collapse", graph: "", nodes: ["ground"], name }));
  }
  await post(address, "command", { do: "save" });
  assert.deepEqual(await filesOf(library), before);
  assert.deepEqual((await readdir(join(folder, ".."))).sort(), ["library", "world"]);
});

test("a world is open in one editor at a time", async (t) => {
  const folder = await makeWorld(t, WORLD);
  await startServer(t, folder);
  await assert.rejects(croft("edit", folder, "--no-browser"), { code: 2, stderr: /open in another `croft edit`/ });
});

test("the page runs no script but its own", async (t) => {
  const { address } = await startServer(t, await makeWorld(t, WORLD));
  const page = await openPage(t, address);
  const blocked = await page.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
      }),
  );
  assert.match(blocked, /^script-src/);
  assert.notEqual(await page.title(), "ran");
});
