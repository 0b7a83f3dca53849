import assert from "node:assert/strict";
import test from "node:test";
import { openEditor } from "./support/browser.mjs";
import {
  drawn,
  lookDown,
  middleOfView,
  onScreen,
  pressInView,
  SMALL_WINDOW,
  slopeWorld,
  viewport,
} from "./support/viewport.mjs";

const apart = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

function eyeOf({ target, heading, tilt, distance }) {
  const [around, down] = [heading, tilt].map((degrees) => (degrees * Math.PI) / 180);
  const forward = [Math.sin(around) * Math.cos(down), Math.cos(around) * Math.cos(down), -Math.sin(down)];
  return target.map((metres, axis) => metres - distance * forward[axis]);
}

async function drag(page, [x, y], [across, down], { button = "left", key } = {}) {
  await page.mouse.move(x, y);
  if (key) {
    await page.keyboard.down(key);
  }
  await page.mouse.down({ button });
  await page.mouse.move(x + across, y + down, { steps: 2 });
  await page.mouse.up({ button });
  if (key) {
    await page.keyboard.up(key);
  }
  return (await drawn(page)).camera;
}

async function placeUnder(page, pixel) {
  await page.mouse.move(...pixel);
  return (await page.getByLabel("Place under the pointer").textContent()).match(/-?[\d.]+/g).map(Number);
}

test("the cameras", async (t) => {
  const { page } = await openEditor(t, slopeWorld(), SMALL_WINDOW);
  const middle = await middleOfView(page);
  const place = [40, 28, 10];

  await t.test("the pointer reads the place on the terrain", async () => {
    await drawn(page);
    assert.ok(apart(await placeUnder(page, await onScreen(page, place)), place) < 0.4);
  });

  await t.test("a drag orbits about a pivot on the ground", async () => {
    const first = await drag(page, middle, [50, 20]);
    const second = await drag(page, middle, [-100, 20], { key: "Alt" });
    assert.ok(Math.abs(first.target[2] - first.target[0] / 4) < 1e-3);
    assert.ok(apart(first.target, second.target) < 1e-3);
    assert.ok(second.heading < first.heading - 10 && second.tilt > first.tilt);
    assert.equal(await page.getByRole("region", { name: "What is here" }).count(), 0, "a drag is no click");
  });

  await t.test("the eye stays above the ground", async () => {
    const [x, y, z] = eyeOf(await drag(page, middle, [-300, -170]));
    assert.ok(x < 0 || x > 64 || y < 0 || y > 64 || z > x / 4);
    await drag(page, middle, [300, 130]);
  });

  await t.test("panning and zooming keep the place under the pointer", async () => {
    for (const how of [{ button: "middle" }, { key: "Shift" }]) {
      const from = (await onScreen(page, place)).map(Math.round);
      await drag(page, from, [-30, 15], how);
      assert.ok(apart(await onScreen(page, place), [from[0] - 30, from[1] + 15]) < 2);
    }
    const [{ camera }, pixel] = [await drawn(page), await onScreen(page, place)];
    await page.mouse.move(...pixel);
    await page.mouse.wheel(0, -300);
    await page.locator(`.viewport:not([data-camera*='"distance":${camera.distance},'])`).waitFor();
    assert.ok(apart(eyeOf((await drawn(page)).camera), place) < 0.7 * apart(eyeOf(camera), place));
    assert.ok(apart(await onScreen(page, place), pixel) < 2);
  });

  await t.test("the right button looks round, and its keys fly", async () => {
    const before = (await drawn(page)).camera;
    assert.deepEqual((await pressInView(page, "e")).camera, before, "without the button, they do nothing");
    const turned = await drag(page, middle, [60, 0], { button: "right" });
    assert.ok(apart(eyeOf(turned), eyeOf(before)) < 1e-6 && turned.heading !== before.heading);
    await page.mouse.down({ button: "right" });
    await page.keyboard.press("e");
    await page.mouse.up({ button: "right" });
    const [from, to] = [eyeOf(turned), eyeOf((await drawn(page)).camera)];
    assert.ok(to[2] > from[2] && apart(to.slice(0, 2), from.slice(0, 2)) < 1e-6);

    await pressInView(page, "v");
    assert.ok(eyeOf((await pressInView(page, "q")).camera)[2] < to[2], "as a mode, it needs no button");
  });

  await t.test("the top view has north up, and F frames the world", async () => {
    await lookDown(page);
    const { y, height } = await viewport(page).boundingBox();
    const [[, north], [, south]] = [await onScreen(page, [32, 64]), await onScreen(page, [32, 0])];
    assert.ok(north > y && south < y + height && south - north > 0.8 * height);
    assert.ok(apart(await placeUnder(page, await onScreen(page, [8, 56])), [8, 56, 2]) < 0.3);
  });

  await t.test("a reload keeps the camera", async () => {
    const camera = await drag(page, middle, [40, 10]);
    await page.reload();
    assert.deepEqual((await drawn(page)).camera, camera);
  });
});

test("a world with no bounds and no terrain opens on what it has", async (t) => {
  const world = `format = 1
[nodes]
hut = { type = "box", center = [60, 40, 3], size = [16, 12, 6] }
shown = { type = "output_mesh", meshes = "@hut" }
`;
  const { page } = await openEditor(t, world, SMALL_WINDOW);
  const { camera } = await drawn(page);
  assert.deepEqual(camera.target, [60, 40, 3]);
  assert.ok(camera.distance < 60);
  assert.ok(apart(await placeUnder(page, await onScreen(page, [62, 41, 6])), [62, 41, 6]) < 0.3, "its roof is picked");
});
