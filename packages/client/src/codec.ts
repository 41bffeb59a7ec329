// The server's MessagePack library, msgpackr, is faster, but adds half as much again to a browser's bundle. A client's own
// messages are few and small, so it writes them as JSON, and does without an encoder.
import { Decoder } from "@msgpack/msgpack";
import type { Frame, ServerMessage } from "@populace/protocol";

const UNSAFE_KEY = "__proto__";
const utf8 = new TextDecoder();

const decoder = new Decoder({
  // The decoder throws on this key, which a blackboard may hold. It is renamed, as msgpackr does.
  keyDecoder: {
    canBeCached: (length) => length === UNSAFE_KEY.length,
    decode(bytes, offset, length) {
      const key = utf8.decode(bytes.subarray(offset, offset + length));
      return key === UNSAFE_KEY ? "__proto_" : key;
    },
  },
});

/** Throws if a text frame is not JSON, or a binary one is not MessagePack. */
export function decode(frame: Frame): ServerMessage {
  return typeof frame === "string" ? JSON.parse(frame) : (decoder.decode(frame) as ServerMessage);
}
