// The connection to `croft edit`. Routes are relative, since the page's own address holds the token.

import type { Answer, Command } from "./commands";
import { readFrame, readFrames } from "./frames";
import type { Message, Problem } from "./messages";
import type { Queries, View } from "./queries";

/** The server said no, and why. */
export class Refusal extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems.map((problem) => problem.message).join("\n"));
  }
}

/** Why a request failed. */
export function reasonFor(error: unknown): string {
  return error instanceof Refusal ? error.message : "The server cannot be reached.";
}

export function problemsOf(error: unknown): Problem[] {
  return error instanceof Refusal ? error.problems : [{ file: "", line: 0, message: reasonFor(error) }];
}

/** The world changed while a query was being answered. Ask again. */
export class Superseded extends Error {}

async function post<T>(route: string, body: unknown, signal?: AbortSignal): Promise<T> {
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  });
  if (response.status === 409) {
    throw new Superseded();
  }
  if (response.headers.get("Content-Type") === "application/octet-stream") {
    return readFrame(await response.arrayBuffer());
  }
  const answer = await response.json();
  if (!response.ok) {
    throw new Refusal(answer.problems);
  }
  return answer;
}

export function ask<Name extends keyof Queries>(
  name: Name,
  given: Queries[Name][0],
  signal?: AbortSignal,
): Promise<Queries[Name][1]> {
  outstanding.queries += 1;
  noteActivity();
  return post<Queries[Name][1]>(name, given, signal).finally(() => {
    outstanding.queries -= 1;
    noteActivity();
  });
}

let seenRevision = 0;
let lastCommand: Promise<unknown> = Promise.resolve();
const outstanding = { commands: 0, queries: 0, revision: 0 };
let noteActivity = (): void => undefined;

/** How many commands and queries wait for their answers, and the revision that the last command led to. */
export function unanswered(): { commands: number; queries: number; revision: number } {
  return outstanding;
}

/** It is called when that changes, or the view does. */
export function onActivity(note: () => void): void {
  noteActivity = note;
}

/** Commands reach the server in the order given. */
export function postCommand(command: Command): Promise<Answer> {
  outstanding.commands += 1;
  noteActivity();
  // It goes by what the user sees now, however long it waits.
  const based = { base: seenRevision, ...command };
  const answer = lastCommand.then(() => post<Answer>("command", based));
  lastCommand = answer
    .then(({ revision }) => Object.assign(outstanding, { revision }))
    .catch(() => undefined)
    .then(() => {
      outstanding.commands -= 1;
      noteActivity();
    });
  return answer;
}

/** `opened` comes before all that a new connection sends, so what was held must be let go. */
export type Event = Message | { kind: "opened" } | { kind: "closed" };
type Listener = (event: Event) => void;

const listeners = new Set<Listener>();

/** Returns what stops it. */
export function listen(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function tell(event: Event): void {
  seenRevision = event.kind === "state" ? event.revision : seenRevision;
  for (const listener of listeners) {
    try {
      listener(event);
    } catch (error) {
      reportError(error);
    }
  }
  window.dispatchEvent(new CustomEvent("croft-message", { detail: event }));
}

let page: string | undefined;
let view: Partial<View> = {};
let serial = 0;
let sendingView = false;

async function sendView(): Promise<void> {
  if (sendingView) {
    return;
  }
  sendingView = true;
  for (let sent = -1; page && sent !== serial; ) {
    sent = serial;
    await ask("view", { ...view, page, serial }).catch(() => undefined);
  }
  sendingView = false;
}

/** Changes a part of what this page is sent. Only the latest is sent on, so it may be called on every frame. */
export function setView(change: Partial<View>): void {
  view = { ...view, ...change };
  serial += 1;
  noteActivity();
  void sendView();
}

export function currentView(): Partial<View> & { serial: number } {
  return { ...view, serial };
}

const RETRY_MILLISECONDS = 1000;

/** Keeps the stream open for as long as the page lives. */
export async function connect(): Promise<never> {
  for (;;) {
    try {
      const id = crypto.randomUUID();
      const response = await fetch(`api/stream?page=${id}`);
      if (response.ok && response.body) {
        page = id;
        tell({ kind: "opened" });
        setView({});
        await readFrames(response.body, tell);
      }
    } catch {
      // The server has gone, which is told below.
    }
    page = undefined;
    tell({ kind: "closed" });
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}
