// The stream's framing. docs/editor-api.md gives the layout.

import type { Message } from "./messages";

const ARRAYS = {
  i8: Int8Array,
  u8: Uint8Array,
  u32: Uint32Array,
  u64: BigUint64Array,
  f32: Float32Array,
};

const PREFIX_BYTES = 8;

function decoded<T>(frame: Uint8Array<ArrayBuffer>, textBytes: number): T {
  const text = new TextDecoder().decode(frame.subarray(0, textBytes));
  // Only frames with arrays are searched for them, and those hold none of the user's own keys.
  if (textBytes === frame.length) {
    return JSON.parse(text);
  }
  return JSON.parse(text, (_key, value) => {
    if (value?.$array === undefined) {
      return value;
    }
    const [type, at, length]: [keyof typeof ARRAYS, number, number] = value.$array;
    return new ARRAYS[type](frame.buffer, textBytes + at, length);
  });
}

/** Of an answer that has arrays. */
export function readFrame<T>(bytes: ArrayBuffer): T {
  return decoded(new Uint8Array(bytes.slice(PREFIX_BYTES)), new DataView(bytes).getUint32(0, true));
}

/** Hands on each message, until the stream ends. A message's arrays share a buffer that is its alone. */
export async function readFrames(stream: ReadableStream<Uint8Array>, take: (message: Message) => void): Promise<void> {
  const reader = stream.getReader();
  let held: Uint8Array = new Uint8Array();
  const next = async (count: number): Promise<Uint8Array<ArrayBuffer> | undefined> => {
    const bytes = new Uint8Array(count);
    for (let filled = 0; filled < count; ) {
      if (held.length === 0) {
        const { value } = await reader.read();
        if (!value) {
          return undefined;
        }
        held = value;
      }
      const part = held.subarray(0, count - filled);
      bytes.set(part, filled);
      filled += part.length;
      held = held.subarray(part.length);
    }
    return bytes;
  };
  for (let prefix = await next(PREFIX_BYTES); prefix; prefix = await next(PREFIX_BYTES)) {
    const sizes = new DataView(prefix.buffer);
    const textBytes = sizes.getUint32(0, true);
    const frame = await next(textBytes + sizes.getUint32(4, true));
    if (frame && textBytes > 0) {
      take(decoded(frame, textBytes));
    }
  }
}
