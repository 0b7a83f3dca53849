import "./team.css";
import { Boxes } from "lucide-react";
import type { ReactElement } from "react";
import type { Person } from "../api/messages";
import { useServer } from "../state/server";
import { revealNode, useWorkspace } from "../state/workspace";
import { toneOf } from "./colors";

const METRES_SHOWN = 40;

function goTo({ focus, inspects }: Person): void {
  if (focus) {
    useWorkspace.setState({ showPlace: { at: focus, radius: METRES_SHOWN } });
  }
  if (inspects) {
    revealNode(inspects.replace(/\.\w+$/, ""));
  }
}

/** The others who have the world open, and the way to the builds. */
export function People(): ReactElement | undefined {
  const you = useServer((server) => server.you);
  const people = useServer((server) => server.people);
  const others = people.filter(({ name }) => name !== you?.name);
  return (
    you && (
      <>
        {others.map((person) => (
          <button
            key={person.number}
            type="button"
            className="person"
            style={toneOf(person.name)}
            aria-label={`Go to ${person.name}`}
            title={`Go to ${person.name}${person.inspects && `, at ${person.inspects}`}${person.mayEdit ? "" : " (viewing)"}`}
            onClick={() => goTo(person)}
          >
            {[...person.name].slice(0, 2).join("")}
          </button>
        ))}
        <a className="builds-link" href="builds.html" target="_blank" rel="noreferrer">
          <Boxes /> Builds
        </a>
        <span className="rule" />
      </>
    )
  );
}
