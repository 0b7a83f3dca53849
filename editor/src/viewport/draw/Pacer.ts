/** A frame that takes longer than this is taken for a sign that the GPU is the CPU, which the server needs too. */
const SLOW_MILLISECONDS = 60;
const REST_PER_WORK = 5;
const LONGEST_REST_MILLISECONDS = 15_000;

/** "now" answers the user's hand. "soon" may wait for more data. */
export type Haste = "now" | "soon";

export interface Paced {
  /** Returns the context that it drew with, if it could draw. */
  draw(): WebGL2RenderingContext | undefined;
  /** Whether more data is on its way. */
  isStreaming(): boolean;
  /** Told whether the screen shows all that was asked for. */
  noteDrawn(drawn: boolean): void;
}

/** Draws on demand, with at most one frame on the GPU. While nothing is asked for, nothing runs. */
export class Pacer {
  private wanted?: Haste;
  private busy = false;
  private restsUntil = 0;
  private rest?: number;

  constructor(private readonly paced: Paced) {}

  request(haste: Haste): void {
    if (!this.wanted) {
      this.paced.noteDrawn(false);
    }
    this.wanted = this.wanted === "now" ? "now" : haste;
    this.reconsider();
  }

  /** To be called when the streaming ends. */
  reconsider(): void {
    clearTimeout(this.rest);
    if (this.busy || !this.wanted) {
      return;
    }
    const wait = this.wanted === "soon" && this.paced.isStreaming() ? this.restsUntil - performance.now() : 0;
    if (wait > 0) {
      this.rest = setTimeout(() => this.reconsider(), wait);
    } else {
      this.busy = true;
      requestAnimationFrame(() => void this.frame());
    }
  }

  private async frame(): Promise<void> {
    const start = performance.now();
    this.wanted = undefined;
    try {
      const gl = this.paced.draw();
      if (gl) {
        await finished(gl);
      }
    } finally {
      const took = performance.now() - start;
      const rest = took > SLOW_MILLISECONDS ? Math.min(took * REST_PER_WORK, LONGEST_REST_MILLISECONDS) : 0;
      this.restsUntil = performance.now() + rest;
      this.busy = false;
      this.paced.noteDrawn(!this.wanted);
      this.reconsider();
    }
  }
}

async function finished(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  for (let pause = 1; fence && gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED; pause += 0.5) {
    await new Promise((resolve) => setTimeout(resolve, Math.min(pause, 25)));
  }
  gl.deleteSync(fence);
}
