// The editor in real Chromium. CHROMIUM names the browser, if it is not on the PATH.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { makeWorld, startServer } from "./server.mjs";

const PATIENCE_MILLISECONDS = 120_000;

export function launchBrowser() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find((path) => existsSync(path)),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

/** Until the page shows the latest version whole, with its results. */
export async function settled(page) {
  await page.locator("html[data-settled=true]").waitFor({ state: "attached" });
}

/** The test fails if the page throws, cannot compile a shader, or asks any other server for anything. */
export async function openPage(test, address, viewport = { width: 1440, height: 900 }) {
  const browser = await launchBrowser();
  const context = await browser.newContext({ viewport, permissions: ["clipboard-read", "clipboard-write"] });
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => message.text().includes("Shader Error") && faults.push(message.text()));
  context.on("request", (request) => {
    if (!request.url().startsWith(address) && !/^(data|blob):/.test(request.url())) {
      faults.push(`asked for ${request.url()}`);
    }
  });
  test.after(async () => {
    await browser.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(address);
  await settled(page);
  return page;
}

/** `files` is as for `makeWorld`. */
export async function openEditor(test, files, viewport) {
  const folder = await makeWorld(test, files);
  const server = await startServer(test, folder);
  return { folder, server, page: await openPage(test, server.address, viewport) };
}

export async function save(page) {
  await settled(page);
  await page.keyboard.press("Control+s");
  await settled(page);
}
