import { Lock } from "lucide-react";
import type { ReactElement } from "react";
import { send } from "../state/editing";
import { useServer } from "../state/server";
import { toneOf } from "./colors";

const MOST_NAMED = 3;

function listed(files: string[]): string {
  const more = files.length - MOST_NAMED;
  return files.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** Who is editing what. */
export function Leases(): ReactElement | undefined {
  const you = useServer((server) => server.you?.name);
  const leases = useServer(({ state }) => state?.leases);
  if (!leases?.length) {
    return undefined;
  }
  return (
    <ul className="leases" aria-label="Leases">
      {[...new Set(leases.map(({ user }) => user))].map((user) => {
        const files = leases.filter((lease) => lease.user === user).map(({ file }) => file);
        return (
          <li key={user} className="viewport-caption" title={files.join("\n")}>
            <Lock style={toneOf(user)} />
            {user === you ? "You are" : `${user} is`} editing {listed(files)}
            {user === you && (
              <button type="button" className="quiet" onClick={() => void send({ do: "release" })}>
                Release
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
