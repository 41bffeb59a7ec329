import { Diagnostics } from "../diagnostics/diagnostics.js";
import { type Encoding, encodeText, encodingOf } from "./encodings.js";
import { decode, type SourceFile } from "./source-text.js";

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

interface RawLine {
  readonly body: Uint8Array;
  /** Empty for the last line. */
  readonly end: Uint8Array;
}

/** A file as the loader reads it: with bare line feeds and no byte order mark. Undefined if it is not text. */
export function plainText(bytes: SourceFile["bytes"]): string | undefined {
  return decode({ path: "", bytes }, new Diagnostics())?.text;
}

/**
 * The bytes of a file once its `plainText` is `text`. Lines that it already has keep their bytes, and the others take
 * its encoding and their neighbour's line end. Throws an Error with the plain cause if that cannot be done.
 */
export function rewrite(bytes: Uint8Array, text: string): Uint8Array {
  const encoding = encodingOf(bytes);
  const mark = encodeText("\ufeff", encoding);
  const head = bytes.subarray(0, mark.every((byte, at) => bytes[at] === byte) ? mark.length : 0);
  const raw = rawLines(bytes.subarray(head.length), encoding);
  const [before, after] = [(plainText(bytes) ?? "").split("\n"), text.split("\n")];
  const parts = [head];
  let end = raw.length > 1 ? raw[0].end : encodeText("\n", encoding);
  for (const [index, { line, isKept }] of align(before, after).entries()) {
    if (raw[line]?.end.length) end = raw[line].end;
    parts.push(isKept ? raw[line].body : encodeText(after[index], encoding));
    if (index < after.length - 1) parts.push(end);
  }
  const result = joined(parts);
  if (plainText(result) !== text) throw new Error("the text has a character that a text file cannot hold");
  return result;
}

/** For each new line, the old line that it is, or else the one whose place it takes. */
function align(before: readonly string[], after: readonly string[]): { line: number; isKept: boolean }[] {
  const places = new Map<string, number>(before.map((text, line) => [text, line]));
  const most = Math.min(before.length, after.length);
  let [top, bottom] = [0, 0];
  while (top < most && before[top] === after[top]) top++;
  while (top + bottom < most && before.at(-1 - bottom) === after.at(-1 - bottom)) bottom++;
  let next = 0;
  return after.map((text, index) => {
    if (index >= after.length - bottom) return { line: index + before.length - after.length, isKept: true };
    const near = [next, next + 1, next - 1].find((line) => before[line] === text) ?? places.get(text);
    const line = near ?? next;
    next = line + 1;
    return { line, isKept: near !== undefined };
  });
}

function rawLines(bytes: Uint8Array, encoding: Encoding): RawLine[] {
  const width = encoding === "utf-8" ? 1 : 2;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const read = width === 2 ? "getUint16" : "getUint8";
  const unit = (at: number): number => (at + width <= bytes.length ? view[read](at, encoding.endsWith("le")) : 0);
  const lines: RawLine[] = [];
  let start = 0;
  for (let at = 0; at < bytes.length; at = Math.max(start, at + width)) {
    const code = unit(at);
    if (code !== LINE_FEED && code !== CARRIAGE_RETURN) continue;
    const next = at + width * (code === CARRIAGE_RETURN && unit(at + width) === LINE_FEED ? 2 : 1);
    lines.push({ body: bytes.subarray(start, at), end: bytes.subarray(at, next) });
    start = next;
  }
  return [...lines, { body: bytes.subarray(start), end: new Uint8Array() }];
}

function joined(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
