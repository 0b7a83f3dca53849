// Times the editor in real Chromium, and prints a line of JSON for each job. run.py calls it.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { launchBrowser, settled } from "../editor/tests/support/browser.mjs";
import { openTab, typeInField } from "../editor/tests/support/inspector.mjs";
import { makeWorld, project, startServer } from "../editor/tests/support/server.mjs";
import { openStream, post } from "../editor/tests/support/stream.mjs";

const RUNS = 15;

/** Runs a job with something that tidies up after it, as a test has. */
async function withTidying(job) {
  const steps = [];
  try {
    await job({ after: (step) => steps.unshift(step) });
  } finally {
    for (const step of steps) {
      await step();
    }
  }
}

function report(name, milliseconds, note) {
  const sorted = [...milliseconds].sort((a, b) => a - b);
  console.log(JSON.stringify({ name, seconds: sorted[sorted.length >> 1] / 1000, most: sorted.at(-1) / 1000, note }));
}

/** With no GPU, drawing takes both cores for seconds, so each run waits for that to end. */
async function idle(page) {
  await settled(page);
  await page.locator(".viewport[data-drawn=true]").waitFor();
}

/** Close to a place, and with little to draw. */
async function openAt(job, address, target) {
  const browser = await launchBrowser();
  job.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(300_000);
  await page.addInitScript(
    (pose) => {
      localStorage.setItem("croft.view", JSON.stringify({ state: { budget: 100_000, shadows: false }, version: 0 }));
      sessionStorage.setItem("croft.camera.world", JSON.stringify(pose));
    },
    { mode: "orbit", target, heading: 0, tilt: 50, distance: 250 },
  );
  await page.goto(address);
  await settled(page);
  return page;
}

/** Resolves to the time from the next Enter to the first cell's instances, and their number. */
function timeNextCell() {
  return new Promise((resolve) => {
    let start;
    window.addEventListener("keydown", (event) => (start = event.timeStamp), { capture: true, once: true });
    window.addEventListener("croft-message", function arrived({ detail }) {
      if (detail.kind === "things") {
        const count = detail.instances.reduce((sum, { ids }) => sum + ids.length, 0);
        resolve([performance.now() - start, count]);
        window.removeEventListener("croft-message", arrived);
      }
    });
  });
}

async function timeParameter(job, name, bounds) {
  const text = await readFile(join(project, "bench/worlds/scatter.toml"), "utf8");
  const folder = await makeWorld(job, text.replace("[0, 0, 2048, 2048]", JSON.stringify(bounds)));
  const { address } = await startServer(job, folder, "--threads", "2");
  const page = await openAt(job, address, [1150, 1150, 0]);
  await openTab(page, "Parameters");
  const runs = [];
  for (let run = 0; run <= RUNS; ++run) {
    await typeInField(page, "largest", String(1.25 + run / 64));
    await idle(page);
    await page.evaluate(`void (window.nextCell = (${timeNextCell})())`);
    await page.keyboard.press("Enter");
    runs.push(await page.evaluate(() => window.nextCell));
  }
  report(
    name,
    runs.slice(1).map(([time]) => time),
    `${runs[0][1]} instances in the cell`,
  );
}

/** With no browser: from sending each dab of a stroke until its answer, and all the cells before that, have come. */
async function timeDabs(job, name, brush) {
  const { address } = await startServer(job, await makeWorld(job, { example: "highlands" }), "--threads", "2");
  const stream = await openStream(job, address);
  const view = { eye: [900, 200, 250], focus: [900, 500, 50], budget: 500_000 };
  await post(address, "view", { ...view, page: stream.page, serial: 1 });
  await stream.next("status", ({ view, working }) => view === 1 && !working);
  await stream.next("results", ({ progress }) => progress === 1);
  const earlier = stream.messages.length;
  const times = [];
  // It crosses the road, and the corner of four cells.
  for (let step = 0; step < 60; ++step) {
    const dabs = [[750 + 5 * step, 500 + step / 4]];
    const start = performance.now();
    await post(address, "command", { do: "brush", ...brush, radius: 16, dabs, gesture: "stroke" });
    times.push(performance.now() - start);
  }
  const sent = stream.messages.slice(earlier).filter(({ cell }) => cell).length;
  report(name, times, `${sent} parts of cells in ${times.length} dabs`);
}

await withTidying((job) => timeDabs(job, "dab of forest", { target: "oakwood", kind: "paint" }));
await withTidying((job) => timeDabs(job, "dab of sculpting", { target: "sculpted", kind: "raise", value: 0.5 }));
await withTidying((job) => timeParameter(job, "parameter", [0, 0, 2048, 2048]));
await withTidying((job) => timeParameter(job, "parameter, 16 times the area", [-3072, -3072, 5120, 5120]));
