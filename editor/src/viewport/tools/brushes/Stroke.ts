import type { BrushCommand } from "../../../api/commands";
import type { Vec2 } from "../../../api/declarations";
import { send } from "../../../state/editing";
import { warn } from "./settings";

/** What a dab does. */
export type Touch = Omit<BrushCommand, "do" | "target" | "dabs">;

/** Names what is brushed. Any command that it sends for that belongs to the gesture. */
export type Aim = (gesture: string) => Promise<string | undefined>;

const MOST_DABS = 200;

/** Another gesture's command would end this one, so each stroke waits for the one before. */
let lastStroke: Promise<unknown> = Promise.resolve();

/** Dabs that are one step of undo. Those that come while the server is busy go together, and none is lost. */
export class Stroke {
  private readonly gesture = crypto.randomUUID();
  private waiting: { touch: Touch; dabs: Vec2[] }[] = [];
  private ending?: "end_gesture" | "cancel_gesture";
  private level?: number;
  private wake = (): void => undefined;
  /** Resolves to whether the stroke was kept. */
  readonly done: Promise<boolean>;

  constructor(aim: Aim) {
    this.done = lastStroke.then(() => this.run(aim));
    lastStroke = this.done;
  }

  get isBehind(): boolean {
    return this.waiting.length > 0;
  }

  add(touch: Touch, dabs: Vec2[]): void {
    for (const dab of this.ending ? [] : dabs) {
      const last = this.waiting.at(-1);
      if (last && last.dabs.length < MOST_DABS && JSON.stringify(last.touch) === JSON.stringify(touch)) {
        last.dabs.push(dab);
      } else {
        this.waiting.push({ touch, dabs: [dab] });
      }
    }
    this.wake();
  }

  end(): void {
    this.ending ??= "end_gesture";
    this.wake();
  }

  cancel(): void {
    this.waiting = [];
    this.ending = "cancel_gesture";
    this.wake();
  }

  private async run(aim: Aim): Promise<boolean> {
    const target = await aim(this.gesture);
    let hasBitten = false;
    while (target !== undefined && (this.isBehind || !this.ending)) {
      const next = this.waiting.shift();
      if (!next) {
        await new Promise<void>((resolve) => {
          this.wake = resolve;
        });
      } else if (await this.dab(target, next.touch, next.dabs)) {
        hasBitten = true;
      } else {
        break;
      }
    }
    const isKept = hasBitten && this.ending !== "cancel_gesture";
    this.waiting = [];
    this.ending = isKept ? "end_gesture" : "cancel_gesture";
    await send({ do: this.ending, gesture: this.gesture });
    return isKept;
  }

  private async dab(target: string, touch: Touch, dabs: Vec2[]): Promise<boolean> {
    const flattens = touch.kind === "flatten";
    const value = flattens ? this.level : touch.value;
    const answer = await send({ do: "brush", target, dabs, ...touch, value, gesture: this.gesture });
    this.level ??= flattens ? answer?.value : undefined;
    warn(answer?.warnings?.map(({ file, message }) => (file ? `${file}: ${message}` : message)) ?? []);
    return answer !== undefined;
  }
}
