// Commands on the open graph.

import type { Answer, GraphCommand } from "../../api/commands";
import { send } from "../../state/editing";
import { useServer } from "../../state/server";
import { toast } from "../../state/toasts";
import { unstoredPositions, useScene } from "../model/scene";

type Without<T, Key extends string> = T extends unknown ? Omit<T, Key> : never;
export type Edit = Without<GraphCommand, "graph"> & { gesture?: string };

/** Until the state with that change has come. */
export function arrival({ revision }: Answer): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      const { state, connection } = useServer.getState();
      if ((state?.revision ?? 0) >= revision || connection === "lost") {
        stop();
        resolve();
      }
    };
    const stop = useServer.subscribe(check);
    check();
  });
}

/** If not, the user is told why. */
export function mayEdit(): boolean {
  const { graph } = useScene.getState();
  if (graph?.preset) {
    toast("A preset cannot be changed. Copy it into the world first.");
  }
  return graph?.preset === false;
}

/** It ends when the scene shows the change, with the names of what was made; or with nothing, if it was refused. */
export async function edit(command: Edit): Promise<string[] | undefined> {
  const graph = useScene.getState().graph?.name;
  if (graph === undefined || !mayEdit()) {
    return undefined;
  }
  const positions = new Map(unstoredPositions().map((position) => [position.node, position]));
  for (const position of command.do === "move_nodes" ? command.positions : []) {
    positions.set(position.node, position);
  }
  const answer = await send({ ...command, graph, positions: [...positions.values()] });
  if (answer) {
    await arrival(answer);
  }
  return answer?.made;
}

/** The commands that `steps` sends are one step of undo. It gives up by returning false, which takes them back. */
export async function inOneStep(steps: (gesture: string) => Promise<boolean>): Promise<void> {
  const gesture = crypto.randomUUID();
  await send({ do: (await steps(gesture)) ? "end_gesture" : "cancel_gesture", gesture });
}
