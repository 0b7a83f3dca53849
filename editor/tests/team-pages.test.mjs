import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage, settled } from "./support/browser.mjs";
import { button, stroke } from "./support/brushes.mjs";
import { filesOf } from "./support/server.mjs";
import { GLADE, startTeam } from "./support/team.mjs";
import { lookDown, pressInView, SMALL_WINDOW } from "./support/viewport.mjs";

test("two browsers see each other's work, place and leases, and the builds", async (t) => {
  const first = "<i>one</i>";
  const team = await startTeam(t, GLADE, [first, "two"], "--lease", "1000", "--on-change", "0");
  const one = await openPage(t, team.address(first), SMALL_WINDOW);
  const two = await openPage(t, team.address("two"), SMALL_WINDOW);
  for (const page of [one, two]) {
    await button(page, "Simple").click();
    await lookDown(page);
    await pressInView(page, "p");
  }
  await button(two, `Go to ${first}`).waitFor();
  await two.locator(".whereabouts", { hasText: first }).waitFor();
  const instances = () => two.locator(".viewport").getAttribute("data-instances");
  const before = await instances();

  await stroke(one, [20, 48], [40, 48]);
  await two.getByText(`${first} is editing paint/wood/0_0.png`).waitFor();
  await two.locator(`.viewport:not([data-instances="${before}"])`).waitFor();
  assert.ok(await button(two, "Undo").isDisabled());
  const painted = await filesOf(team.folder, "paint/");
  await stroke(two, [60, 20], [80, 20]);
  await two.getByText(/is editing 0_0.png; it is free in/).waitFor();
  assert.deepEqual(await filesOf(team.folder, "paint/"), painted);

  await button(one, "Release").click();
  await two.getByRole("list", { name: "Leases" }).waitFor({ state: "detached" });
  await stroke(two, [60, 20], [80, 20]);
  await one.getByText("two is editing").waitFor();
  await settled(one);
  assert.notDeepEqual(await filesOf(team.folder, "paint/"), painted);

  await one.goto(`${team.address(first)}builds.html`);
  await one.getByRole("heading", { name: /differ/ }).waitFor();
  await one.getByText("16 fresh").waitFor();
  await one.getByRole("img", { name: "Map" }).click();
  await button(one, "Build this region now").click();
  await one.getByText(`for ${first}`).waitFor();
});
