import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";
import { openEditor, settled } from "./support/browser.mjs";
import { SETTINGS } from "./support/forest.mjs";
import * as graph from "./support/graph.mjs";

/** 30 chains of 20, each also reading the head of the chain before. */
function largeWorld() {
  const chains = Array.from({ length: 30 }, (_, chain) =>
    Array.from({ length: 20 }, (_, step) => {
      const value = `@n${chain}_${step - 1} + ${step === 1 && chain > 0 ? `@n${chain - 1}_0` : step}`;
      const settings =
        step === 0 ? `type = "noise", wavelength = ${100 + chain}` : `type = "formula", value = "${value}"`;
      return `n${chain}_${step} = { ${settings} }\n`;
    }),
  );
  return `${SETTINGS}\n[nodes]\n${chains.flat().join("")}`;
}

/** The labels of the nodes whose elements `act` changes. Coming into view or leaving it is no change. */
async function redrawnBy(page, act) {
  await graph.canvas(page).evaluate((stage) => {
    window.redrawn = new Set();
    window.watcher?.disconnect();
    const standing = new Set(stage.querySelectorAll(".react-flow__node"));
    window.watcher = new MutationObserver((changes) => {
      for (const { target } of changes) {
        const element = target instanceof Element ? target : target.parentElement;
        const node = element?.closest(".react-flow__node");
        // Figures and pictures are a new build's, and may differ anywhere.
        if (standing.has(node) && !element.closest(".graph-figures, .graph-thumbnail")) {
          window.redrawn.add(node.firstChild.ariaLabel);
        }
      }
    });
    window.watcher.observe(stage, { subtree: true, childList: true, attributes: true, characterData: true });
  });
  await act();
  return page.evaluate(() => [...window.redrawn]);
}

test("600 nodes", async (t) => {
  const world = largeWorld();
  const { page, folder } = await openEditor(t, world);
  const cards = graph.canvas(page).locator(".graph-card");
  const place = (across, down) => graph.placeOnCanvas(page, [across, down]);

  await t.test("open at a size that can be read, with only those in view drawn", async () => {
    assert.ok((await cards.first().boundingBox()).width > 140);
    assert.ok((await cards.count()) < 60);
  });

  await t.test("are found by name", async () => {
    await graph.press(page, "Control+f");
    await page.keyboard.type("n17_9");
    await page.keyboard.press("Enter");
    await graph.node(page, "n17_9").locator("canvas").waitFor();
    assert.deepEqual(await graph.selectedNames(page), ["n17_9"]);
    await settled(page);
  });

  await t.test("pan with no node redrawn", async () => {
    const before = await graph.node(page, "n17_9").boundingBox();
    const pan = async () => graph.drag(page, await place(0.6, 0.5), await place(0.4, 0.4), "middle");
    assert.deepEqual(await redrawnBy(page, pan), []);
    assert.ok((await graph.node(page, "n17_9").boundingBox()).x < before.x - 100);
    assert.ok((await cards.count()) < 60);
  });

  await t.test("redraw only the one whose setting changes", async () => {
    const change = async () => {
      await writeFile(join(folder, "world.toml"), world.replace("@n17_8 + 9", "@n17_8 + 77"));
      await graph.node(page, "n17_9").getByText("@n17_8 + 77").waitFor();
      await settled(page);
    };
    assert.deepEqual(await redrawnBy(page, change), ["Node n17_9"]);
  });

  await t.test("show only their names from afar", async () => {
    await graph.press(page, "Escape");
    await graph.press(page, "f");
    await graph.node(page, "n0_0").waitFor();
    assert.equal(await cards.count(), 600);
    assert.ok((await cards.locator("*").count()) < 600 * 5);
  });
});
