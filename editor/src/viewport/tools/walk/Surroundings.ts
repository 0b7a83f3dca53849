// Keeps the collision round the walker up with the world, and with where it walks.

import type { Vector3 } from "three";
import { ask, reasonFor, Superseded } from "../../../api/client";
import { useServer } from "../../../state/server";
import { Obstacles } from "./Obstacles";

/** More is asked for when the walker is this share of the way from the middle to the edge. */
const ASKS_AT = 0.35;
const RETRY_MILLISECONDS = 1500;

export interface Listener {
  arrived(obstacles: Obstacles): void;
  failed(problem: string): void;
}

export class Surroundings {
  held?: Obstacles;
  private askedFor?: number;
  private asking = false;
  private restsUntil = 0;

  constructor(
    private readonly listener: Listener,
    private readonly signal: AbortSignal,
  ) {}

  /** It asks only if it must, so it may be called at every step. */
  keepUp(place: Vector3): void {
    const version = useServer.getState().state?.version;
    const { held } = this;
    const half = held ? (held.collision.region[2] - held.collision.region[0]) / 2 : 0;
    const isCurrent = held && version === this.askedFor && held.roomAt(place) > (1 - ASKS_AT) * half;
    if (!isCurrent && !this.asking && performance.now() >= this.restsUntil) {
      void this.fetch(place, version);
    }
  }

  private async fetch({ x, y }: Vector3, version: number | undefined): Promise<void> {
    this.asking = true;
    const outcome = await ask("collision", { at: [x, y] }, this.signal).catch((error: Error) => error);
    this.asking = false;
    if (this.signal.aborted || outcome instanceof Superseded) {
      return;
    }
    if (outcome instanceof Error) {
      this.restsUntil = performance.now() + RETRY_MILLISECONDS;
      this.listener.failed(reasonFor(outcome));
    } else {
      this.askedFor = version;
      this.held = new Obstacles(outcome);
      this.listener.arrived(this.held);
    }
  }
}
