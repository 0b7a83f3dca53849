// Sending commands, one at a time or as a gesture.

import { postCommand, Refusal } from "../api/client";
import type { Answer, Command } from "../api/commands";
import { toast } from "./toasts";

/** If it is refused, the user is told why, and there is no answer. */
export async function send(command: Command): Promise<Answer | undefined> {
  try {
    return await postCommand(command);
  } catch (error) {
    toast(error instanceof Refusal ? error.message : "The server cannot be reached, so nothing was changed.", "error");
    return undefined;
  }
}

/** A drag: any number of commands that are one step of undo. One that is still waiting gives way to a later one. */
export class Gesture {
  private readonly id = crypto.randomUUID();
  private waiting?: Command;
  private sending?: Promise<void>;

  /** `post` sends each step, for a tool that wants its answer, or tells of a refusal in its own way. */
  constructor(private readonly post = send) {}

  update(command: Command): void {
    this.waiting = command;
    this.sending ??= this.drain();
  }

  /** What still waits is queued at once, so that a save or an undo straight after comes behind it. */
  async end(): Promise<void> {
    if (this.waiting) {
      void this.post({ ...this.waiting, gesture: this.id });
      this.waiting = undefined;
    }
    await send({ do: "end_gesture", gesture: this.id });
  }

  async cancel(): Promise<void> {
    this.waiting = undefined;
    await send({ do: "cancel_gesture", gesture: this.id });
  }

  private async drain(): Promise<void> {
    for (let command = this.waiting; command; command = this.waiting) {
      this.waiting = undefined;
      await this.post({ ...command, gesture: this.id });
    }
    this.sending = undefined;
  }
}
