import type { Diagnostics, Location } from "./diagnostics.js";
import { decodeBytes } from "./encodings.js";
import { LIMITS } from "./limits.js";

export interface SourceFile {
  /** As shown in diagnostics. */
  readonly path: string;
  readonly bytes: Uint8Array | string;
}

/** Longer than the widest map row. A location on a longer line goes without it, which keeps reports small. */
const LONGEST_KEPT_LINE = 10_000;

/** A decoded file, whose lines all end in a bare line feed. */
export class SourceText {
  /** Of the lines as far as any has been asked for: a huge file is often refused at its first. */
  private readonly starts = [0];

  constructor(
    readonly path: string,
    readonly text: string,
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

/** Reads UTF-8, UTF-16 or UTF-32 of either byte order, with or without a byte-order mark, and any style of line end. */
export function decode({ path, bytes }: SourceFile, diagnostics: Diagnostics): SourceText | undefined {
  if (bytes.length > LIMITS.fileBytes) {
    diagnostics.error(startOfFile(path), "this file is too large", `the limit is ${LIMITS.fileBytes / 2 ** 20} MiB`);
    return undefined;
  }
  const { raw, doubt } = typeof bytes === "string" ? { raw: bytes, doubt: undefined } : decodeBytes(bytes);
  if (raw.includes("\0")) {
    diagnostics.error(startOfFile(path), "this is not a text file", "save it as UTF-8");
    return undefined;
  }
  const source = new SourceText(path, withoutMarks(raw.includes("\r") ? raw.replace(/\r\n?/g, "\n") : raw));
  if (doubt !== undefined) {
    const at = source.locate(Math.max(0, source.text.search(doubt.first)));
    diagnostics.warn(at, `these bytes are not UTF-8, and ${doubt.outcome}`, "save the file as UTF-8");
  }
  return source;
}

/** Files that were joined keep a byte-order mark at each joint. */
function withoutMarks(text: string): string {
  return text.includes("\ufeff") ? text.replace(/^\ufeff+/gm, "") : text;
}
