// What `./dev package` has made, as its users meet it. `./dev check package` runs this.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const checkout = fileURLToPath(new URL("../..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "croft package é-"));
after(() => rmSync(scratch, { recursive: true }));

const run = ([program, ...words], env = {}) =>
  execFileSync(program, words, { cwd: scratch, encoding: "utf8", stdio: "pipe", env: { ...process.env, ...env } });
const hiding = 'mount -t tmpfs none "$0" && exec "$@"';
const withoutCheckout = (...words) => ["unshare", "--map-root-user", "--mount", "sh", "-c", hiding, checkout, ...words];
const packaged = (pattern) =>
  join(
    checkout,
    "build",
    readdirSync(join(checkout, "build")).find((name) => pattern.test(name)),
  );

const tarball = join(scratch, "tarball");
const deb = join(scratch, "deb/usr");
mkdirSync(tarball);
run(["tar", "-xzf", packaged(/^croft-.*\.tar\.gz$/), "--strip-components=1", "-C", tarball]);
run(["dpkg-deb", "-x", packaged(/^croft_.*\.deb$/), "deb"]);
const world = join(tarball, "share/croft/examples/scripts");
const { instances } = JSON.parse(run([join(tarball, "bin/croft"), "build", world, "--format=none", "--json"]));

for (const [name, prefix] of Object.entries({ tarball, deb })) {
  test(`the ${name} starts, builds and edits a world with the checkout gone`, async (t) => {
    const croft = join(prefix, "bin/croft");
    run(withoutCheckout(croft, "new", `${name} glen`));
    assert.ok(JSON.parse(run(withoutCheckout(croft, "build", `${name} glen`, "--json"))).instances > 0);
    const [program, ...words] = withoutCheckout(croft, "edit", `${name} glen`, "--no-browser");
    const editor = spawn(program, words, { cwd: scratch });
    t.after(() => editor.kill() && once(editor, "exit"));
    const address = String((await once(editor.stdout, "data"))[0]).trim();
    assert.match(await (await fetch(address)).text(), /editor\.js/);
    assert.ok((await (await fetch(`${address}editor.js`)).text()).length > 100_000);
  });

  test(`the ${name} has presets, examples, the manual and notices`, () => {
    const linked = ["docs/nodes.md", "examples/valley/world.toml", "lua/croft.lua", "include/croft/croft.h"];
    for (const file of ["croft/presets/forest.toml", ...linked.map((path) => `doc/croft/${path}`)]) {
      assert.ok(existsSync(join(prefix, "share", file)), file);
    }
    const notices = readFileSync(join(prefix, "share/doc/croft/THIRD-PARTY.txt"), "utf8");
    for (const part of ["libtbb12", "libcli11-dev", "react ", "three ", "SIL OPEN FONT LICENSE"]) {
      assert.ok(notices.includes(part), part);
    }
  });
}

test("the tarball uses the libraries that it brings", () => {
  for (const file of ["bin/croft", "lib/libcroft.so"]) {
    assert.match(run(["ldd", join(tarball, file)]), /libhwy\S+ => .*\/tarball\/.*croft\/libhwy/);
  }
});

test("three shells complete commands, groups and options", () => {
  const script = (path) => join(deb, "share", path);
  const inBash = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _croft; echo "$COMPREPLY"';
  const inZsh =
    'compdef() :; _describe() print -l -- $offered; source $0; words=("$@") CURRENT=$# PREFIX=$@[-1]; _croft';
  const inFish = 'source $argv[1]; complete -C "$argv[2..]"';
  for (const [typed, offered] of [
    ["croft bui", "build"],
    ["croft block mov", "move"],
    ["croft build glen --reg", "--region"],
  ]) {
    const expected = new RegExp(`^${offered}\\b`, "m");
    const words = typed.split(" ");
    assert.match(run(["bash", "-c", inBash, script("bash-completion/completions/croft"), ...words]), expected);
    assert.match(run(["zsh", "-fc", inZsh, script("zsh/vendor-completions/_croft"), ...words]), expected);
    assert.match(run(["fish", "-c", inFish, script("fish/vendor_completions.d/croft.fish"), typed]), expected);
  }
});

const GAME = `#include <croft/croft.h>
#include <stdio.h>
int main(int count, char** words) {
  croft_world* world;
  croft_result* result;
  if (croft_world_open(words[1], NULL, &world) || croft_world_generate(world, (croft_region){0, 0, 256, 256}, &result))
    return 1;
  size_t total = 0;
  for (size_t i = 0; croft_result_instances(result, i); ++i) total += croft_result_instances(result, i)->count;
  printf("%zu", total);
}`;
const TOOL = `#include <croft/world/world.hpp>
#include <cstdio>
int main(int, char** words) {
  croft::World world(croft::read_document(words[1]), {});
  std::printf("%d", static_cast<int>(world.build(world.whole()).instances));
}`;

function buildProject(name, finding, wrap) {
  mkdirSync(join(scratch, name));
  writeFileSync(join(scratch, name, "game.c"), GAME);
  writeFileSync(join(scratch, name, "tool.cpp"), TOOL);
  writeFileSync(
    join(scratch, name, "CMakeLists.txt"),
    `cmake_minimum_required(VERSION 3.25)
project(Game LANGUAGES C CXX)
${finding}
add_executable(game game.c)
target_link_libraries(game PRIVATE Croft::croft)
add_executable(tool tool.cpp)
target_link_libraries(tool PRIVATE Croft::static)
`,
  );
  run(wrap("cmake", "-GNinja", "-S", name, "-B", `${name}/made`, `-DCMAKE_PREFIX_PATH=${tarball}`));
  run(wrap("cmake", "--build", `${name}/made`, "--parallel", String(availableParallelism())));
  for (const program of ["game", "tool"]) {
    assert.equal(run(wrap(join(scratch, name, "made", program), world)), String(instances));
  }
}

test("a project finds both libraries with find_package", () => {
  buildProject("found", "find_package(Croft 0.1 REQUIRED COMPONENTS static)", withoutCheckout);
});

test("the installed sample needs no other package", () => {
  cpSync(join(tarball, "share/croft/examples/fly"), join(scratch, "fly"), { recursive: true });
  const options = [`-DCMAKE_PREFIX_PATH=${tarball}`, "-DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON"];
  run(withoutCheckout("cmake", "-GNinja", "-S", "fly", "-B", "fly/made", ...options));
  run(withoutCheckout("cmake", "--build", "fly/made"));
  assert.ok(existsSync(join(scratch, "fly/made/croft_fly")));
});

test("pkg-config gives what a C compiler needs", () => {
  writeFileSync(join(scratch, "game.c"), GAME);
  run(["sh", "-c", "cc game.c $(pkg-config --cflags --libs croft) -o game"], {
    PKG_CONFIG_PATH: "tarball/lib/pkgconfig",
  });
  assert.equal(run(["./game", world], { LD_LIBRARY_PATH: join(tarball, "lib") }), String(instances));
});

test("a project with fast maths of its own builds the last commit with FetchContent", () => {
  const fetching = `add_compile_options(-ffast-math)
include(FetchContent)
FetchContent_Declare(Croft GIT_REPOSITORY "${pathToFileURL(checkout)}"
  GIT_TAG ${run(["git", "-C", checkout, "rev-parse", "HEAD"]).trim()})
FetchContent_MakeAvailable(Croft)`;
  buildProject("fetched", fetching, (...words) => words);
});
