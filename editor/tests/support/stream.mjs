// The server's routes, with no browser.

import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { get } from "node:http";

/** The answer. It throws the problems of a refusal. */
export async function post(address, route, body) {
  const response = await fetch(`${address}api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) {
    throw new Error(answer.problems.map(({ file, message }) => `${file}: ${message}`).join("\n"));
  }
  return answer;
}

/** `messages` gains each, with its arrays as they are written. `next` gives each message at most once. */
export async function openStream(test, address) {
  const page = randomUUID();
  const request = get(`${address}api/stream?page=${page}`);
  test.after(() => request.destroy());
  const [response] = await once(request, "response");
  const messages = [];
  const arrivals = new EventEmitter();
  let held = Buffer.alloc(0);
  let arrayBytesToSkip = 0;
  let message;
  request.on("error", () => undefined);
  response.on("error", () => undefined);
  response.on("data", (bytes) => {
    held = held.length > 0 ? Buffer.concat([held, bytes]) : bytes;
    for (;;) {
      const skipped = Math.min(arrayBytesToSkip, held.length);
      [held, arrayBytesToSkip] = [held.subarray(skipped), arrayBytesToSkip - skipped];
      if (message && arrayBytesToSkip === 0) {
        messages.push(message);
        message = undefined;
        arrivals.emit("message");
      }
      if (held.length < 8 || held.length < 8 + held.readUInt32LE(0)) {
        return;
      }
      const text = held.subarray(8, 8 + held.readUInt32LE(0));
      [message, arrayBytesToSkip] = [text.length > 0 && JSON.parse(text), held.readUInt32LE(4)];
      held = held.subarray(8 + text.length);
    }
  });
  const given = new Set();
  const next = async (kind, holds = () => true) => {
    for (;;) {
      const found = messages.find((message) => message.kind === kind && !given.has(message) && holds(message));
      if (found) {
        given.add(found);
        return found;
      }
      await once(arrivals, "message", { signal: AbortSignal.timeout(60_000) });
    }
  };
  return { page, messages, next };
}
