// Reads the lines of croft_boolean_cases, and compares each volume with Manifold's.
//
//     node check_booleans.mjs COUNT
import { createInterface } from "node:readline";
import Module from "manifold-3d";

const wasm = await Module();
wasm.setup();
const OPERATIONS = ["add", "subtract", "intersect"];

function manifoldVolumes(solids) {
  const [first, second] = solids.map(
    ({ positions, corners }) =>
      new wasm.Manifold(
        new wasm.Mesh({ numProp: 3, vertProperties: new Float32Array(positions), triVerts: new Uint32Array(corners) }),
      ),
  );
  const results = OPERATIONS.map((operation) => first[operation](second));
  const volumes = results.map((result) => result.volume());
  for (const solid of [first, second, ...results]) solid.delete();
  return volumes;
}

const kinds = new Map();
let seen = 0,
  failed = 0;
for await (const line of createInterface({ input: process.stdin })) {
  const { seed, kind, fault, slack, volumes, solids } = JSON.parse(line);
  const tally = kinds.get(kind) ?? { pairs: 0, failed: 0, worst: 0 };
  const theirs = fault ? [] : manifoldVolumes(solids);
  const error = Math.max(0, ...theirs.map((volume, index) => Math.abs(volume - volumes[index]) / slack));
  const wrong = Boolean(fault) || !(error <= 1);
  if (wrong) console.log(`seed ${seed}, ${kind}: ${fault || `the volumes are ${volumes}, and Manifold's ${theirs}`}`);
  kinds.set(kind, { pairs: tally.pairs + 1, failed: tally.failed + wrong, worst: Math.max(tally.worst, error) });
  seen += 1;
  failed += wrong;
}
for (const [kind, tally] of kinds) {
  console.log(
    `${kind.padEnd(13)} ${String(tally.pairs).padStart(6)} pairs, ${tally.failed} failed; ` +
      `volumes differ by at most ${tally.worst.toFixed(3)} of area x 0.1 mm`,
  );
}
console.log(`${seen} pairs, each united, subtracted and intersected: ${failed} failed`);
process.exitCode = failed > 0 || seen !== Number(process.argv[2]) ? 1 : 0;
