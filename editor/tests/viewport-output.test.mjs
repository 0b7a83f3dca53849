import assert from "node:assert/strict";
import test from "node:test";
import { openEditor } from "./support/browser.mjs";
import { selectedNames, selectNode } from "./support/graph.mjs";
import { built, croft } from "./support/server.mjs";
import {
  colorAt,
  drawn,
  editOnDisk,
  hueAt,
  lookDown,
  onScreen,
  pressInView,
  SMALL_WINDOW,
  slopeWorld,
} from "./support/viewport.mjs";

const EXTRAS = `northing = { type = "formula", value = "y" }
named = { type = "set", points = "@seeds", values = { side = "if(y < 32, '<b>south</b>', 'north')" } }
path = { type = "curve", through = [[40, 20, 10], [60, 20, 15]] }
hut = { type = "box", center = [48, 44, 14], size = [6, 6, 6] }
`;

const lightness = (color) => color.reduce((sum, level) => sum + level);

test("the selected node's output is drawn in the world", async (t) => {
  const { page, folder } = await openEditor(t, slopeWorld() + EXTRAS, SMALL_WINDOW);
  const legend = page.getByRole("region", { name: "Legend" });
  await lookDown(page);
  const bare = await colorAt(page, [56, 52]);
  const [header, ...rows] = (await croft("inspect", folder, "--node", "seeds", "--csv")).trim().split("\n");
  const columns = ["x", "y"].map((name) => header.split(",").indexOf(name));
  const places = rows.map((row) => columns.map((column) => Number(row.split(",")[column])));
  const inTheOpen = places.filter(([x, y]) => x > 36 && y > 10).sort((a, b) => a[1] - b[1]);

  await t.test("a raster is draped, with its value under the pointer", async () => {
    await selectNode(page, "northing");
    const [south, middle, north] = [
      await colorAt(page, [56, 10]),
      await colorAt(page, [56, 32]),
      await colorAt(page, [56, 52]),
    ];
    assert.ok(lightness(south) + 50 < lightness(middle) && lightness(middle) + 50 < lightness(north));
    assert.equal(await hueAt(page, [56, 32]), "red");
    await page.mouse.move(...(await onScreen(page, [56, 20])));
    assert.ok(Math.abs(Number(await legend.getByLabel("Value under the pointer").textContent()) - 20) < 0.3);

    await pressInView(page, "h");
    assert.deepEqual(await colorAt(page, [56, 52]), bare);
    await pressInView(page, "h");
  });

  await t.test("points are boxes, shaded by a column", async () => {
    await selectNode(page, "seeds");
    await legend.getByText(`${places.length} points`).waitFor();
    await legend.getByLabel("Shade by").selectOption("y");
    assert.ok(lightness(await colorAt(page, inTheOpen[0])) + 100 < lightness(await colorAt(page, inTheOpen.at(-1))));

    await legend.getByRole("button", { name: "Show the world's instances too" }).click();
    assert.equal((await drawn(page)).instances, 0);
    await legend.getByRole("button", { name: "Show the world's instances too" }).click();
    assert.equal((await drawn(page)).instances, (await built(folder)).instances);
  });

  await t.test("texts have colours of their own, and stay text", async () => {
    await selectNode(page, "named");
    await legend.getByLabel("Shade by").selectOption("side");
    await legend.getByText("<b>south</b>").waitFor();
    for (const [text, place] of [
      ["<b>south</b>", inTheOpen[0]],
      ["north", inTheOpen.at(-1)],
    ]) {
      const swatch = await legend.getByText(text, { exact: true }).locator("i").getAttribute("style");
      const [color, wanted] = [await colorAt(page, place), swatch.match(/\d+/g).map(Number)];
      assert.ok(
        color.every((level, channel) => level <= wanted[channel] + 2 && level > wanted[channel] / 2),
        text,
      );
    }
  });

  await t.test("curves and meshes are drawn, and F frames them", async () => {
    await selectNode(page, "path");
    assert.equal(await hueAt(page, [50, 20]), "red");
    await selectNode(page, "hut");
    assert.equal(await hueAt(page, [50, 20]), "grey");
    const [red, green, blue] = await colorAt(page, [47, 45]);
    assert.ok(blue > red && red > green + 20, "it is violet");
    assert.deepEqual((await pressInView(page, "f")).camera.target, [48, 44, 14]);
  });
});

test("a click on the ground says which node dropped the points there", async (t) => {
  const { page, folder } = await openEditor(t, slopeWorld({ density: 0.3 }), SMALL_WINDOW);
  const card = page.getByRole("region", { name: "What is here" });
  const answered = () => page.locator("[aria-label='What is here'][aria-busy=false]").waitFor();
  await lookDown(page);
  const pixel = (await onScreen(page, [41, 12])).map(Math.round);
  await page.mouse.click(...pixel);
  await card.getByLabel("Radius").selectOption("5 m");
  await answered();

  const { camera } = await drawn(page);
  const [across, down] = await onScreen(page, [41, 12]);
  const at = [41 + (pixel[0] - across) * camera.metresPerPixel, 12 - (pixel[1] - down) * camera.metresPerPixel];
  const { points } = JSON.parse(await croft("explain", folder, `--at=${at}`, "--radius", "5", "--json"));
  assert.ok(points.length > 5 && points.every((point) => point.dropped_by === "low"));
  assert.match(await card.innerText(), new RegExp(`low drops ${points.length} points\\s+where = z < 8\\s+Here z is 9`));
  assert.equal(await hueAt(page, [points[0].x, points[0].y]), "red");

  await editOnDisk(page, folder, "z < 8", "z < 80");
  await card.getByText(`places ${points.length} tree`).waitFor();

  await card.getByRole("button", { name: "trees", exact: true }).click();
  await page.getByRole("region", { name: "Legend" }).getByRole("heading", { name: "trees" }).waitFor();
  assert.deepEqual(await selectedNames(page), ["trees"]);
  await pressInView(page, "Escape");
  await card.waitFor({ state: "detached" });
});
