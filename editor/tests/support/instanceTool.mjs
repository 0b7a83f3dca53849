// Driving the instance tool, in the top view.

import { openEditor, save } from "./browser.mjs";
import { instancesOf } from "./built.mjs";
import { drawn, lookDown, onScreen, pressInView, SMALL_WINDOW } from "./viewport.mjs";

export const panel = (page) => page.getByRole("region", { name: "Instance tool" });
export const button = (page, name) => panel(page).getByRole("button", { name, exact: true });

export async function open(t, files) {
  const { folder, page } = await openEditor(t, files, SMALL_WINDOW);
  await page.keyboard.press("Shift+V");
  await lookDown(page);
  const { camera } = await pressInView(page, "i");
  const saved = async () => {
    await save(page);
    return instancesOf(folder);
  };
  return { folder, page, saved, pixel: camera.metresPerPixel, first: await instancesOf(folder) };
}

export async function click(page, { x, y }) {
  await page.mouse.click(...(await onScreen(page, [x, y])));
  await drawn(page);
}

export async function drag(page, from, to, beforeRelease) {
  await page.mouse.move(...(await onScreen(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, to)), { steps: 3 });
  await beforeRelease?.();
  await page.mouse.up();
  await drawn(page);
}
