// Worlds in temporary folders, and `croft` running on them. CROFT names the program.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const project = join(dirname(fileURLToPath(import.meta.url)), "../../..");
export const program = process.env.CROFT ?? join(project, "build/release/bin/croft");

/** `files` is the text of world.toml, or texts by their paths, or `{ example: NAME }`. */
export async function makeWorld(test, files) {
  const parent = await mkdtemp(join(tmpdir(), "croft-editor-"));
  test.after(() => rm(parent, { recursive: true, force: true, maxRetries: 5 }));
  const folder = join(parent, files.example ?? "world");
  if (files.example) {
    await cp(join(project, "examples", files.example), folder, { recursive: true });
    return folder;
  }
  for (const [path, text] of Object.entries(typeof files === "string" ? { "world.toml": files } : files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
  return folder;
}

/** All but the cache, as bytes by their paths. */
export async function filesOf(folder, inside = "") {
  const files = {};
  for (const entry of await readdir(join(folder, inside), { withFileTypes: true })) {
    const path = inside + entry.name;
    if (!entry.isDirectory()) {
      files[path] = await readFile(join(folder, path), "latin1");
    } else if (path !== ".croft") {
      Object.assign(files, await filesOf(folder, `${path}/`));
    }
  }
  return files;
}

/** Its standard output. */
export async function croft(...words) {
  return (await promisify(execFile)(program, words, { maxBuffer: 1 << 28 })).stdout;
}

/** The summary of `croft build`. */
export async function built(folder) {
  return JSON.parse(await croft("build", folder, "--format", "none", "--no-cache", "--json"));
}

export function startServer(test, folder, ...options) {
  return startServing(test, ["edit", folder, "--no-browser", ...options]);
}

/** `words` are those of `croft edit` or `croft serve`. */
export async function startServing(test, words, env = process.env) {
  const server = spawn(program, words, { env, stdio: ["ignore", "pipe", "pipe"] });
  const ended = once(server, "close");
  let errors = "";
  server.stderr.on("data", (text) => {
    errors += text;
  });
  const kill = async () => {
    server.kill("SIGKILL");
    await ended;
    if (/Sanitizer|runtime error:/.test(errors)) {
      throw new Error(errors);
    }
  };
  test.after(kill);
  const [address] = await Promise.race([
    once(createInterface(server.stdout), "line"),
    ended.then(() => Promise.reject(new Error(errors))),
  ]);
  return { address, kill };
}
