// Many clients editing one world at once, while its server is killed.

import assert from "node:assert/strict";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { built, filesOf, makeWorld, startServer } from "./server.mjs";
import { openStream, post } from "./stream.mjs";
import { command, dab, GLADE, reportWhen, setParameter, startTeam } from "./team.mjs";

const CLIENTS = 8;
const KILLS = 3;
const CURVES = 12;

const FILES = {
  "world.toml": `${GLADE.replace('points = "@seeds"', 'points = "@clear"')}paths = { type = "curve_files", path = "curves" }
clear = { type = "difference", points = "@seeds", volumes = "@paths" }
`,
  ...Object.fromEntries(
    Array.from({ length: CURVES }, (_, index) => [
      `curves/path${index}.toml`,
      `format = 1\nwidth = 2\nthrough = [[4, ${8 * index}], [48, ${8 * index}], [92, ${8 * index}]]\n`,
    ]),
  ),
};

function randomFrom(seed) {
  let state = seed;
  return (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
}

/** Each may be made twice to the same effect, since an answer may be lost with the server. Many are never overwritten. */
function randomEdit(random) {
  const curve = `path${random(CURVES)}`;
  const index = random(3);
  const kinds = [
    () => setParameter("lift", random(50)),
    () => setParameter(`note${random(100)}`, random(1000)),
    () => dab([random(1400) - 700, random(1400) - 700], { kind: random(4) > 0 ? "paint" : "erase" }),
    () => dab([random(96), random(96)], { kind: random(2) > 0 ? "paint" : "erase", gesture: `stroke${random(1e9)}` }),
    () => ({ do: "move_curve_point", curve, index, at: [32 * index + random(30), random(96), 0] }),
    () => ({ do: "set_curve", curve, key: "width", value: 1 + random(4) }),
  ];
  return kinds[random(kinds.length)]();
}

async function acknowledged(address, edit, tally) {
  for (let unanswered = 0; ; ) {
    try {
      return await command(address, edit);
    } catch (error) {
      const isContested = /is editing|since you saw it/.test(error.message);
      if (!isContested && !(error instanceof TypeError)) {
        throw error;
      }
      unanswered = isContested ? 0 : unanswered + 1;
      assert.ok(unanswered < 2000, "the server has ended by itself");
      tally[isContested ? "refused" : "unanswered"] += 1;
      await setTimeout(isContested ? 10 : 50);
    }
  }
}

/** What the acknowledged edits come to, when one user makes them in order. */
async function replayed(test, log) {
  const folder = await makeWorld(test, FILES);
  const { address } = await startServer(test, folder);
  for (const { edit } of log.sort((a, b) => a.revision - b.revision || a.order - b.order)) {
    await post(address, "command", { ...edit, gesture: undefined });
  }
  await post(address, "command", { do: "save" });
  return folder;
}

export async function editInACrowd(test, editsEach) {
  const names = Array.from({ length: CLIENTS }, (_, index) => `user${index}`);
  const team = await startTeam(test, FILES, names, "--lease", "0.01", "--on-change", "0");
  const [log, tally] = [[], { refused: 0, unanswered: 0 }];
  const work = async (name, seed) => {
    const random = randomFrom(7919 * (seed + 1));
    for (let count = 0; count < editsEach; count += 1) {
      const edit = randomEdit(random);
      const { revision } = await acknowledged(team.address(name), edit, tally);
      log.push({ edit, revision, order: log.length });
    }
  };
  const kill = async () => {
    for (let count = 1; count <= KILLS; count += 1) {
      while (log.length < (count * CLIENTS * editsEach) / (KILLS + 1)) {
        await setTimeout(3);
      }
      await team.kill();
      await team.start();
    }
  };
  await Promise.all([...names.map(work), kill()]);
  await command(team.address(names[0]), { do: "save" });
  test.diagnostic(`${log.length} acknowledged, ${tally.refused} refused, ${tally.unanswered} unanswered`);
  assert.ok(tally.refused > 0 && tally.unanswered > 0);

  const { digest } = await built(team.folder);
  for (const name of names) {
    const stream = await openStream(test, team.address(name));
    const { version } = await stream.next("state");
    const results = await stream.next("results", (one) => one.version >= version && one.progress === 1);
    assert.equal(results.digest, digest);
  }
  await reportWhen(team.address(names[0]), (report) => report.builds[0]?.digest === digest);
  await team.kill();
  await rm(join(team.folder, "builds"), { recursive: true });
  assert.deepEqual(await filesOf(team.folder), await filesOf(await replayed(test, log)));
}
