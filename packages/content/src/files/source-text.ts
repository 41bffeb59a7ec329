import { countWhile } from "../collections.js";
import { Diagnostics } from "../diagnostics/diagnostics.js";
import { SourceText, startOfFile } from "../diagnostics/locations.js";
import { LIMITS } from "../limits.js";

export interface SourceFile {
  /** As shown in diagnostics. */
  readonly path: string;
  readonly bytes: Uint8Array | string;
  /**
   * Set for a file from a save or recording of that release. It is read by that release's rules, so that the stored
   * world runs as it did: a typo is only a warning, and a child's blackboard values replace its parent's.
   */
  readonly storedBy?: "0.1.0";
}

const SAVE_AS_UTF_8 = "save the file as UTF-8";
const JOINED_FILES = "remove that invisible character, which is left where two files were joined";

/** UTF-8, unless a byte-order mark says otherwise. */
export function encodingOf([first, second]: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

/** The text without its byte-order mark, or undefined if the bytes are not valid. A `prefix` may end inside a character. */
function decodeBytes(bytes: Uint8Array, { prefix = false } = {}): string | undefined {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes, { stream: prefix });
  } catch {
    return undefined;
  }
}

/** The decoder does not say where the first invalid byte is, so that is found by binary search. */
function textBeforeInvalidByte(bytes: Uint8Array): string {
  const start = (length: number) => decodeBytes(bytes.subarray(0, length), { prefix: true });
  return start(countWhile(bytes.length, (last) => start(last + 1) !== undefined)) ?? "";
}

/** Reads UTF-8, or UTF-16 with a byte-order mark, and any style of line end. */
export function decode(
  { path, bytes, storedBy }: SourceFile,
  diagnostics: Diagnostics,
  limit: number = LIMITS.fileBytes,
): SourceText | undefined {
  if (bytes.length > limit)
    return diagnostics.error(startOfFile(path), "this file is too large", `the limit is ${limit / 2 ** 20} MiB`);
  const raw = typeof bytes === "string" ? bytes.replace(/^\ufeff/, "") : decodeBytes(bytes);
  const text = (raw ?? textBeforeInvalidByte(bytes as Uint8Array)).replace(/\r\n?/g, "\n");
  const source = new SourceText(path, text, storedBy);
  const refuse = (offset: number, message: string, hint: string): undefined =>
    diagnostics.error({ ...source.locate(offset), sourceLine: undefined }, message, hint);
  const zero = text.indexOf("\0");
  if (zero >= 0) return refuse(zero, "this is not a text file, or not UTF-8: it holds a zero byte", SAVE_AS_UTF_8);
  if (raw === undefined)
    return refuse(text.length, `these bytes are not ${encodingOf(bytes as Uint8Array).toUpperCase()}`, SAVE_AS_UTF_8);
  const mark = text.includes("\ufeff") ? text.search(/^\ufeff/m) : -1;
  return mark < 0 ? source : refuse(mark, "this line starts with a stray byte-order mark", JOINED_FILES);
}

/** A file as the loader reads it: with bare line feeds and no byte-order mark. Undefined if it is not text. */
export function plainText(bytes: SourceFile["bytes"], limit?: number): string | undefined {
  return decode({ path: "", bytes }, new Diagnostics(), limit)?.text;
}

export function sameBytes(a: SourceFile["bytes"], b: SourceFile["bytes"]): boolean {
  if (typeof a === "string" || typeof b === "string" || a.length !== b.length) return a === b;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
