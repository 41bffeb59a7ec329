import type { Diagnostics, Location } from "../diagnostics/diagnostics.js";
import { LIMITS } from "../limits.js";
import { decodeBytes, encodingOf, textBeforeFault } from "./encodings.js";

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

/** Longer than the widest map row. A location on a longer line goes without it, which keeps reports small. */
const LONGEST_KEPT_LINE = 10_000;
const SAVE_AS_UTF_8 = "save the file as UTF-8";
const JOINED_FILES = "remove that invisible character, which is left where two files were joined";

/** A decoded file, whose lines all end in a bare line feed. */
export class SourceText {
  /** Of the lines as far as any has been asked for: a huge file is often refused at its first. */
  private readonly starts = [0];

  constructor(
    readonly path: string,
    readonly text: string,
    readonly storedBy?: SourceFile["storedBy"],
  ) {}

  /** Where a run of text begins. Its length is cut at the end of that line. */
  locate(start: number, end: number = start + 1): Location {
    const starts = this.lineStartsPast(start);
    let low = 0;
    for (let high = starts.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle] <= start) low = middle;
      else high = middle - 1;
    }
    const lineEnd = Math.min(starts[low + 1] - 1, this.text.length);
    const length = Math.max(1, Math.min(end, lineEnd) - start);
    const sourceLine = lineEnd - starts[low] > LONGEST_KEPT_LINE ? undefined : this.text.slice(starts[low], lineEnd);
    return { file: this.path, line: low + 1, column: start - starts[low] + 1, length, sourceLine };
  }

  /** The lines from an offset on, each with the offset at which it starts. */
  *lines(from = 0): Generator<Line, undefined> {
    for (let start = from; start < this.text.length; ) {
      const feed = this.text.indexOf("\n", start);
      const end = feed < 0 ? this.text.length : feed;
      yield { text: this.text.slice(start, end), start };
      start = end + 1;
    }
    return undefined;
  }

  private lineStartsPast(offset: number): number[] {
    for (let last = this.starts[this.starts.length - 1]; last <= offset; this.starts.push(last)) {
      last = this.text.indexOf("\n", last) + 1 || Infinity;
    }
    return this.starts;
  }
}

export interface Line {
  readonly text: string;
  readonly start: number;
}

export function startOfFile(path: string): Location {
  return { file: path, line: 1, column: 1 };
}

/** Reads UTF-8, or UTF-16 with a byte-order mark, and any style of line end. */
export function decode({ path, bytes, storedBy }: SourceFile, diagnostics: Diagnostics): SourceText | undefined {
  if (bytes.length > LIMITS.fileBytes) {
    diagnostics.error(startOfFile(path), "this file is too large", `the limit is ${LIMITS.fileBytes / 2 ** 20} MiB`);
    return undefined;
  }
  const raw = typeof bytes === "string" ? bytes.replace(/^\ufeff/, "") : decodeBytes(bytes);
  const text = withLineFeeds(raw ?? textBeforeFault(bytes as Uint8Array));
  const source = new SourceText(path, text, storedBy);
  const refuse = (offset: number, message: string, hint: string): undefined => {
    diagnostics.error({ ...source.locate(offset), sourceLine: undefined }, message, hint);
  };
  const zero = text.indexOf("\0");
  if (zero >= 0) return refuse(zero, "this is not a text file, or not UTF-8: it holds a zero byte", SAVE_AS_UTF_8);
  if (raw === undefined)
    return refuse(text.length, `these bytes are not ${encodingOf(bytes as Uint8Array).toUpperCase()}`, SAVE_AS_UTF_8);
  const mark = text.includes("\ufeff") ? text.search(/^\ufeff/m) : -1;
  if (mark >= 0) return refuse(mark, "this line starts with a stray byte-order mark", JOINED_FILES);
  return source;
}

function withLineFeeds(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}
