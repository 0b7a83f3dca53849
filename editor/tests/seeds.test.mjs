import assert from "node:assert/strict";
import { test } from "node:test";
import { openEditor } from "./support/browser.mjs";
import { selectNode } from "./support/graph.mjs";
import { GROVE } from "./support/grove.mjs";
import { control, openTab, savedText, setField, shownDigest } from "./support/inspector.mjs";
import { built } from "./support/server.mjs";

const SEEDS = ["1", "2147483647", "9007199254740992", "9007199254740993"];

test("seeds keep all their digits", async (t) => {
  const { page, folder } = await openEditor(t, GROVE);
  const assertExact = async (before) => {
    const digests = new Set();
    for (const seed of SEEDS) {
      await setField(page, "seed", seed);
      assert.ok((await savedText(page, folder)).includes(`${before}\nseed = ${seed}\n`));
      assert.equal(await control(page, "seed").inputValue(), seed);
      assert.equal(await shownDigest(page), (await built(folder)).digest);
      digests.add(await shownDigest(page));
    }
    assert.equal(digests.size, SEEDS.length);
  };
  await openTab(page, "World");
  await assertExact("spacing = 4");
  await selectNode(page, "seeds");
  await assertExact("# sparse");
});
