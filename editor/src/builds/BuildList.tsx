import { type ReactElement, useState } from "react";
import type { Build } from "../api/builds";
import { withCommas } from "../ui/numbers";

const WAYS = ["added", "removed", "moved", "altered"] as const;

function Difference({ build: { number, diff, region } }: { build: Build }): ReactElement {
  if (!diff) {
    return <p>{region ? `It holds only [${region.join(", ")}].` : "There was no earlier build to compare it with."}</p>;
  }
  return (
    <section className="difference" aria-label="Difference">
      <h2>
        Build {number} against {diff.against}: {withCommas(diff.cells)}{" "}
        {diff.cells === 1 ? "cell differs" : "cells differ"}
      </h2>
      <img src={`api/diff/${number}`} alt="What has changed, from above" />
      <div>
        <table>
          <thead>
            <tr>
              <th>Asset</th>
              {WAYS.map((way) => (
                <th key={way} className={way}>
                  {way}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {diff.assets.map((asset) => (
              <tr key={asset.name}>
                <td>{asset.name}</td>
                {WAYS.map((way) => (
                  <td key={way}>{withCommas(asset[way])}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        <p>Changed terrain is blue. A cell with changed meshes or curves has a violet border.</p>
      </div>
    </section>
  );
}

export function BuildList({ builds }: { builds: Build[] }): ReactElement {
  const [chosen, choose] = useState<number>();
  const shown = builds.find(({ number }) => number === chosen) ?? builds.find(({ region }) => !region);
  return (
    <section aria-label="Builds">
      <table>
        <thead>
          <tr>
            {["Build", "Published", "Instances", "Cells evaluated", "Seconds", "Digest"].map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {builds.map((build) => (
            <tr key={build.number}>
              <td>
                <button
                  type="button"
                  className="quiet"
                  aria-pressed={build === shown}
                  onClick={() => choose(build.number)}
                >
                  {build.folder}
                </button>{" "}
                {build.user && `for ${build.user}`}
              </td>
              <td>{new Date(1000 * build.time).toLocaleString()}</td>
              <td>{withCommas(build.instances)}</td>
              <td>
                {withCommas(build.cells_built)} of {withCommas(build.cells)}
              </td>
              <td>{build.seconds.toFixed(1)}</td>
              <td title={build.digest}>
                <code>{build.digest.slice(0, 8)}</code>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {shown ? <Difference build={shown} /> : <p>Nothing has been published yet.</p>}
    </section>
  );
}
