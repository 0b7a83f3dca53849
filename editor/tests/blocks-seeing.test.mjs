import assert from "node:assert/strict";
import test from "node:test";
import { assertBuilt, blockPanel, blockWorld, boxText, clickAt, openBlockWorld } from "./support/blocks.mjs";
import { save } from "./support/browser.mjs";
import { colorAt, drawn, hueAt, pointAt, pressInView, viewport } from "./support/viewport.mjs";

const nameField = (page) => blockPanel(page).getByRole("textbox", { name: "Block name" });
const row = (page, name) => page.getByRole("treeitem", { name, exact: true });

async function untilHue(page, place, hue) {
  while ((await hueAt(page, place)) !== hue) {
    await drawn(page);
  }
}

test("the outliner searches, hides, locks and rearranges", { timeout: 140_000 }, async (t) => {
  const posts = Array.from({ length: 300 }, (_, index) => {
    const [x, y] = [-30 + 2 * (index % 30), -30 + Math.floor(index / 30)];
    return boxText(`post ${index}`, [x, y, 0], [x + 0.5, y + 0.5, 1]);
  });
  const floor = boxText("floor", [-3, -2, 0], [3, 2, 1], 'material = "blue"');
  const roof = boxText("<b>roof", [-3, -2, 1], [3, 2, 2], 'material = "red"');
  const { folder, page } = await openBlockWorld(t, blockWorld(floor, roof, ...posts));
  await page.getByRole("tab", { name: "Outliner" }).click();
  await row(page, "floor").waitFor();
  assert.ok((await page.getByRole("treeitem").count()) < 50);
  const search = page.getByRole("searchbox", { name: "Search the blocks" });
  await search.fill("299 POST");
  const names = () => page.getByRole("treeitem").evaluateAll((rows) => rows.map(({ ariaLabel }) => ariaLabel));
  assert.deepEqual(await names(), ["main.toml", "post 299"]);
  await row(page, "post 299").click();
  await page.keyboard.press("Delete");
  await page.getByText("No block has such a name").waitFor();
  await search.fill("");

  assert.equal(await hueAt(page, [0, 0, 2]), "red");
  await page.getByRole("button", { name: "Hide <b>roof" }).click();
  await untilHue(page, [0, 0, 1], "blue");
  await clickAt(page, [0, 0, 1]);
  assert.equal(await nameField(page).inputValue(), "floor");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Lock floor" }).click();
  await clickAt(page, [0, 0, 1]);
  await save(page);
  assert.equal(await nameField(page).count(), 0);
  await assertBuilt(folder, { volume: 48 + 299 / 4 });

  await page.getByRole("button", { name: "Show all" }).click();
  await untilHue(page, [0, 0, 2], "red");
  await page.getByRole("button", { name: "Lock floor" }).click();
  await row(page, "<b>roof").dragTo(row(page, "floor"));
  await row(page, "<b>roof").and(page.locator('[aria-level="3"]')).waitFor();
  await row(page, "floor").click();
  await page.keyboard.press("Delete");
  await save(page);
  await assertBuilt(folder, { volume: 299 / 4 });
});

test("a section and a storey change what is drawn and what is picked", async (t) => {
  const room = (name, low) => boxText(name, [-3.5, -2.5, low], [3.5, 2.5, low + 2.5], 'mode = "subtract"');
  const { folder, page } = await openBlockWorld(
    t,
    blockWorld(
      boxText("house", [-4, -3, 0], [4, 3, 6.5], 'material = "red"'),
      room("lower", 0.5),
      room("upper", 3.5),
      boxText("chest", [-1, 0.5, 0.5], [1, 2, 1.5], 'material = "blue"'),
    ),
  );
  const chest = [0, 1.25, 1.5];
  const heightUnder = async (place) => {
    await drawn(page);
    await pointAt(page, place);
    return (await viewport(page).getByRole("status", { name: "Place under the pointer" }).innerText()).split("z ")[1];
  };
  assert.equal(await hueAt(page, chest), "red");
  assert.notEqual(await heightUnder(chest), "1.5");

  await page.getByRole("button", { name: "One storey at a time" }).click();
  const storey = page.getByRole("status", { name: "Storey" });
  assert.equal(await storey.innerText(), "Storey 0 at 0.5 m");
  assert.equal(await hueAt(page, chest), "blue");
  assert.equal(await heightUnder(chest), "1.5");
  assert.ok(Math.max(...(await colorAt(page, [0, -2.75, 2.3]))) < 60, "the cut through the wall is filled");
  await page.keyboard.press("PageUp");
  assert.equal(await storey.innerText(), "Storey 1 at 3.5 m");
  assert.equal(await heightUnder([0, 2, 3.5]), "3.5");

  await page.getByRole("button", { name: "Section", exact: true }).click();
  const position = page.getByRole("slider", { name: "Section position" });
  await position.click();
  await page.keyboard.type("6\n");
  assert.notEqual(await hueAt(page, chest), "blue");
  await page.getByRole("button", { name: "Drag the section" }).hover();
  await page.mouse.down();
  const { x, y } = await page.getByRole("button", { name: "Drag the section" }).boundingBox();
  await page.mouse.move(x + 13, y + 13 + 135, { steps: 2 });
  await page.mouse.up();
  const at = Number(await position.getAttribute("aria-valuenow"));
  assert.ok(at > 1.5 && at < 3, `the section is at ${at}`);
  assert.equal(await hueAt(page, chest), "blue");

  await pressInView(page, "b");
  await page.keyboard.press("Escape");
  await clickAt(page, chest);
  assert.equal(await nameField(page).inputValue(), "chest");
  await page.keyboard.press("Delete");
  await save(page);
  await assertBuilt(folder, { volume: 8 * 6 * 6.5 - 2 * 7 * 5 * 2.5, high: [4, 3, 6.5] });
});
