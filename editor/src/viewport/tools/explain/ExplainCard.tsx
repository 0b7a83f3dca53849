import "./explain.css";
import { X } from "lucide-react";
import type { ReactElement } from "react";
import type { Explanation, Verdict } from "../../../api/queries";
import { revealNode } from "../../../state/workspace";
import { IconButton } from "../../../ui/IconButton";
import { counted, withCommas } from "../../../ui/numbers";
import { dropped, kept, RADII, settingsOf, valuesOf } from "./findings";
import { pose, useQuestion } from "./question";

function NodeLink({ path }: { path: string }): ReactElement {
  return (
    <button type="button" className="explain-node" title="Show it in the graph" onClick={() => revealNode(path)}>
      {path}
    </button>
  );
}

function Reasons({ settings, values }: { settings: string[]; values: string[] }): ReactElement {
  return (
    <>
      {settings.length > 0 && <code>{settings.join("\n")}</code>}
      {values.length > 0 && <p>Here {values.join(", ")}.</p>}
    </>
  );
}

function Silent({ sources, open }: { sources: Verdict[]; open: boolean }): ReactElement {
  return (
    <details open={open}>
      <summary>
        {counted(sources.length, "source")} {sources.length === 1 ? "makes" : "make"} nothing here
      </summary>
      <ul>
        {sources.map((source) => (
          <li key={source.node} data-fate="silent">
            <NodeLink path={source.node} />
            <Reasons settings={settingsOf(source)} values={valuesOf([source])} />
          </li>
        ))}
      </ul>
    </details>
  );
}

function Findings({ answer }: { answer: Explanation }): ReactElement {
  const { points, silent_sources: silent } = answer;
  const lost = points.filter((point) => point.dropped_by !== null).length;
  const fate = lost === 0 ? "none is dropped" : lost === points.length ? "none is kept" : `${withCommas(lost)} dropped`;
  return (
    <>
      <p>{points.length === 0 ? "No point is made here." : `${counted(points.length, "point")} made, and ${fate}.`}</p>
      <ul>
        {kept(answer).map(({ node, assets }) => (
          <li key={`kept ${node}`} data-fate="kept">
            <NodeLink path={node} /> places {assets.map(([name, count]) => `${withCommas(count)} ${name}`).join(", ")}
          </li>
        ))}
        {dropped(answer).map(({ node, count, settings, values }) => (
          <li key={`dropped ${node}`} data-fate="dropped">
            <NodeLink path={node} /> drops {counted(count, "point")}
            <Reasons settings={settings} values={values} />
          </li>
        ))}
      </ul>
      {silent.length > 0 && <Silent sources={silent} open={points.length === 0} />}
    </>
  );
}

export function ExplainCard(): ReactElement | null {
  const { question, answer, problem, waiting } = useQuestion();
  if (!question) {
    return null;
  }
  const { at, radius, instance } = question;
  return (
    <section className="floating explain" aria-label="What is here" aria-busy={waiting}>
      <header>
        <h2>Within</h2>
        <select
          aria-label="Radius"
          value={radius}
          onChange={(event) => pose({ ...question, radius: Number(event.target.value) })}
        >
          {RADII.map((metres) => (
            <option key={metres} value={metres}>
              {metres} m
            </option>
          ))}
        </select>
        <span>
          of {at[0].toFixed(1)}, {at[1].toFixed(1)}
        </span>
        <IconButton icon={X} label="Close" shortcut="Escape" onClick={() => pose()} />
      </header>
      <div className="explain-body">
        {instance && (
          <p>
            This {instance.asset} comes from <NodeLink path={instance.node} />.
          </p>
        )}
        {answer ? <Findings answer={answer} /> : <p>{problem ?? "Looking…"}</p>}
      </div>
    </section>
  );
}
