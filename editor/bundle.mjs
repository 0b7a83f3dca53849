// Bundles the editor into a folder. With a second path, also writes the C++ file that puts it into the program.
//
// usage: node bundle.mjs FOLDER [FILE.cpp] [--watch]

import { copyFile, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { context } from "esbuild";

const here = dirname(fileURLToPath(import.meta.url));
const watches = process.argv.includes("--watch");
const [folder, source] = process.argv
  .slice(2)
  .filter((word) => word !== "--watch")
  .map((path) => resolve(path));

function literal(bytes) {
  const plain = (byte) => byte >= 32 && byte < 127 && !'"\\?'.includes(String.fromCharCode(byte));
  const letters = Array.from(bytes, (byte) =>
    plain(byte) ? String.fromCharCode(byte) : `\\${byte.toString(8).padStart(3, "0")}`,
  );
  return `{"${letters.join("")}", ${bytes.length}}`;
}

async function writeSource() {
  const entries = [];
  for (const name of (await readdir(folder)).sort()) {
    entries.push(`{"${name}", ${literal(await readFile(join(folder, name)))}},\n`);
  }
  await writeFile(
    source,
    `// Written by the build, from the files under editor.
#include <array>

#include "croft/server/page_files.hpp"

std::span<const croft::server::PageFile> croft::server::page_files() {
  static constexpr auto kFiles = std::to_array<PageFile>({${entries.join("")}});
  return kFiles;
}
`,
  );
}

await mkdir(folder, { recursive: true });
for (const name of await readdir(folder)) {
  if (/^(editor\.|builds\.|inter-)/.test(name)) {
    await rm(join(folder, name));
  }
}
for (const name of ["index.html", "builds.html", "icon.svg"]) {
  await copyFile(join(here, name), join(folder, name));
}
const bundler = await context({
  absWorkingDir: here,
  entryPoints: { editor: "src/main.tsx", builds: "src/builds/main.tsx" },
  outdir: folder,
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: !watches,
  define: { "process.env.NODE_ENV": '"production"' },
  loader: { ".woff2": "file" },
  logLevel: "warning",
});
if (watches) {
  await bundler.watch();
} else {
  await bundler.rebuild().finally(() => bundler.dispose());
  if (source) {
    await writeSource();
  }
}
