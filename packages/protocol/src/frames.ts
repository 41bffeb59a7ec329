import { Packr, Unpackr } from "msgpackr";
import { z } from "zod";
import { bytes, flag, message, type TypeOf, text } from "./schema-types.js";

/** A piece of the frame of a message that is longer than the client's `maxFrame`. */
export const part = message("part", { last: flag, data: z.union([text, bytes]) });
export type Part = TypeOf<typeof part>;

export type Encoding = "binary" | "json";
/** What one websocket frame holds: MessagePack bytes or JSON text. */
export type Frame = Uint8Array | string;

// With these settings msgpackr writes none of its own extensions, so any MessagePack library can read the result.
const packer = new Packr({ useRecords: false, variableMapSize: true, encodeUndefinedAsNil: true, useToJSON: false });
const unpacker = new Unpackr({ useRecords: false, structuredClone: false, int64AsType: "number" });

/** An upper bound on the bytes that a `part` message adds to its data, in either encoding. */
const PART_OVERHEAD_BYTES = 64;
/** The most that one UTF-16 unit of JSON text takes once it is quoted again and sent as UTF-8. */
const BYTES_PER_TEXT_UNIT = 3;

export function encodeFrame(value: object, encoding: Encoding): Frame {
  return encoding === "json" ? JSON.stringify(value) : packer.pack(value);
}

/** Throws if a text frame is not JSON, or a binary one is not MessagePack. */
export function decodeFrame(frame: Frame): unknown {
  return typeof frame === "string" ? JSON.parse(frame) : unpacker.unpack(frame);
}

/** Returns the frame itself if it fits in `maxBytes`, or else `part` messages that do. */
export function splitFrame(frame: Frame, maxBytes: number): Frame[] {
  if (fits(frame, maxBytes)) return [frame];
  const isText = typeof frame === "string";
  const room = Math.floor((maxBytes - PART_OVERHEAD_BYTES) / (isText ? BYTES_PER_TEXT_UNIT : 1));
  const frames: Frame[] = [];
  for (let start = 0, end = 0; start < frame.length; start = end) {
    end = Math.min(start + room, frame.length);
    // Never split a surrogate pair, as other languages cannot hold half of one in a string.
    if (isText && (frame.codePointAt(end - 1) ?? 0) > 0xffff) end--;
    const data = isText ? frame.slice(start, end) : frame.subarray(start, end);
    frames.push(encodeFrame({ type: "part", last: end === frame.length, data }, isText ? "json" : "binary"));
  }
  return frames;
}

function fits(frame: Frame, maxBytes: number): boolean {
  if (frame.length > maxBytes) return false;
  if (typeof frame !== "string" || frame.length * BYTES_PER_TEXT_UNIT <= maxBytes) return true;
  return new TextEncoder().encode(frame).length <= maxBytes;
}
