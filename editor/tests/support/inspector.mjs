// Steps in the side panel, by mouse and keyboard. A field is named by its label, and a part of one as "range low".

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { save, settled } from "./browser.mjs";

const named = (name) => ({ name, exact: true });

export function sidePanel(page) {
  return page.getByRole("complementary", named("Side panel"));
}

/** "Node", "Parameters", "World", "Assets" or "Materials". */
export async function openTab(page, name) {
  await sidePanel(page).getByRole("tab", named(name)).click();
}

/** Its slider, text field, list or switch. */
export function control(page, label) {
  const roles = ["slider", "textbox", "combobox", "checkbox"];
  return roles.map((role) => sidePanel(page).getByRole(role, named(label))).reduce((all, one) => all.or(one));
}

export async function press(page, label) {
  await sidePanel(page).getByRole("button", named(label)).click();
}

/** Types over what it holds, and leaves that uncommitted. */
export async function typeInField(page, label, text) {
  await control(page, label).click();
  await page.keyboard.press("Control+a");
  await (text === "" ? page.keyboard.press("Delete") : page.keyboard.insertText(text));
}

/** Types a value, picks a choice, or with true or false sets a switch. */
export async function setField(page, label, value) {
  const field = control(page, label);
  if (typeof value === "boolean") {
    await field.setChecked(value);
  } else if (await field.evaluate((element) => element.matches("select"))) {
    await field.selectOption(value);
  } else {
    await typeInField(page, label, String(value));
    await page.keyboard.press("Enter");
  }
  await settled(page);
}

/** Opens the menu of that button, and picks the item whose label starts so. */
export async function choose(page, button, item) {
  await press(page, button);
  await page
    .getByRole("menuitem")
    .filter({ has: page.getByText(item, { exact: true }) })
    .click();
  await settled(page);
}

/** Such as "Expose" or "Edit as text". */
export async function fieldAction(page, label, action) {
  await choose(page, `More for ${label}`, action);
}

/** To a list of assets, from the world's or the library's. */
export async function addAsset(page, name, label = "assets") {
  await choose(page, `Add to ${label}`, name);
}

/** `button` is such as "Add a parameter" or "Add to values". */
export async function addNamed(page, button, name) {
  await press(page, button);
  await page.keyboard.type(name);
  await page.keyboard.press("Enter");
  await settled(page);
}

/** Leaves the button held. */
export async function startDrag(page, locator, right, down = 0) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 5 });
}

/** The digest in the status bar, once the page has settled. */
export async function shownDigest(page) {
  await settled(page);
  return page.getByLabel("Digest", { exact: true }).textContent();
}

/** Saves, and gives that file's text. */
export async function savedText(page, folder, file = "world.toml") {
  await save(page);
  return readFile(join(folder, file), "utf8");
}
