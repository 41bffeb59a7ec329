import { Packr, Unpackr } from "msgpackr";

/** A piece of the frame of a message that is longer than the client's `maxFrame`. */
export interface Part {
  readonly type: "part";
  readonly last: boolean;
  readonly data: Uint8Array | string;
}

export type Encoding = "binary" | "json";
/** What one websocket frame holds: MessagePack bytes or JSON text. */
export type Frame = Uint8Array | string;

// With these settings msgpackr writes none of its own extensions, so any MessagePack library can read the result.
const packer = new Packr({ useRecords: false, variableMapSize: true, encodeUndefinedAsNil: true, useToJSON: false });
const unpacker = new Unpackr({ useRecords: false, structuredClone: false, int64AsType: "number" });

/** More than a `part` message needs around its data, in either encoding. */
const PART_OVERHEAD_BYTES = 64;
/** The most that one UTF-16 unit of JSON text takes once it is quoted again and sent as UTF-8. */
const BYTES_PER_TEXT_UNIT = 3;

export function encodeFrame(message: object, encoding: Encoding): Frame {
  return encoding === "json" ? JSON.stringify(message) : packer.pack(message);
}

/** Throws if the frame is not what its kind promises. */
export function decodeFrame(frame: Frame): unknown {
  return typeof frame === "string" ? JSON.parse(frame) : unpacker.unpack(frame);
}

/** The frame itself if it is within `maxBytes`, or else `part` messages that each are. */
export function splitFrame(frame: Frame, maxBytes: number): Frame[] {
  if (fits(frame, maxBytes)) return [frame];
  const isText = typeof frame === "string";
  const room = Math.floor((maxBytes - PART_OVERHEAD_BYTES) / (isText ? BYTES_PER_TEXT_UNIT : 1));
  const frames: Frame[] = [];
  for (let start = 0, end = 0; start < frame.length; start = end) {
    end = Math.min(start + room, frame.length);
    // Half of a surrogate pair is not text that other languages can hold.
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

/** Puts split frames together again. */
export class PartJoiner {
  private pieces: Frame[] = [];

  /** Returns the whole frame once its last part has come. */
  add({ data, last }: Part): Frame | undefined {
    this.pieces.push(data);
    if (!last) return undefined;
    const pieces = this.pieces;
    this.pieces = [];
    if (typeof data === "string") return pieces.join("");
    const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
    let offset = 0;
    for (const piece of pieces as Uint8Array[]) {
      whole.set(piece, offset);
      offset += piece.length;
    }
    return whole;
  }
}
