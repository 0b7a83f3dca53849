// The buildings as the server last described them. It is asked only while a tool watches.

import { create } from "zustand";
import { ask } from "../../../api/client";
import type { Building, Plan } from "../../../api/tools/walls";
import { useServer } from "../../../state/server";
import { publish } from "./host";

export const usePlan = create<Plan>(() => ({ buildings: [], problems: [] }));

export function buildingNamed(name: string | undefined): Building | undefined {
  return usePlan.getState().buildings.find((building) => building.name === name);
}

/** Calls `changed` whenever the plan has come anew. Returns what stops it. */
export function watchPlan(changed: () => void): () => void {
  let [asking, due, stopped] = [false, false, false];
  const refresh = async (): Promise<void> => {
    due = true;
    publish("plan", false);
    if (asking) {
      return;
    }
    asking = true;
    while (due && !stopped) {
      due = false;
      // A world that cannot be read is told of elsewhere, and its last plan stays.
      const plan = await ask("plan", {}).catch(() => undefined);
      if (plan && !stopped) {
        usePlan.setState(plan, true);
        changed();
      }
    }
    asking = false;
    if (!stopped) {
      publish("plan", true);
    }
  };
  const unsubscribe = useServer.subscribe(({ state }, before) => {
    if (state?.revision !== before.state?.revision) {
      void refresh();
    }
  });
  void refresh();
  return () => {
    stopped = true;
    unsubscribe();
    publish("plan", undefined);
  };
}
