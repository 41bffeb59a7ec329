import type { Diagnostics, Location } from "./diagnostics.js";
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
  private starts: number[] | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
  ) {}

  /** Where a run of text begins. Its length is cut at the end of that line. */
  locate(start: number, end: number = start + 1): Location {
    const starts = this.lineStarts();
    let low = 0;
    for (let high = starts.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle] <= start) low = middle;
      else high = middle - 1;
    }
    const lineEnd = low + 1 < starts.length ? starts[low + 1] - 1 : this.text.length;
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

  private lineStarts(): number[] {
    if (this.starts === undefined) {
      this.starts = [0];
      for (let at = this.text.indexOf("\n"); at >= 0; at = this.text.indexOf("\n", at + 1)) this.starts.push(at + 1);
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

/** Reads UTF-8 or UTF-16 of either byte order, with or without a byte-order mark, and any style of line end. */
export function decode({ path, bytes }: SourceFile, diagnostics: Diagnostics): SourceText | undefined {
  if (bytes.length > LIMITS.fileBytes) {
    diagnostics.error(startOfFile(path), "this file is too large", `the limit is ${LIMITS.fileBytes / 2 ** 20} MiB`);
    return undefined;
  }
  const raw = typeof bytes === "string" ? bytes : new TextDecoder(encodingOf(bytes)).decode(bytes);
  if (raw.includes("\0")) {
    diagnostics.error(startOfFile(path), "this is not a text file", "save it as UTF-8");
    return undefined;
  }
  const source = new SourceText(path, raw.replace(/^\ufeff+/, "").replace(/\r\n?/g, "\n"));
  const undecoded = source.text.indexOf("\ufffd");
  if (undecoded >= 0) diagnostics.warn(source.locate(undecoded), "these bytes are not UTF-8", "save the file as UTF-8");
  return source;
}

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return "utf-16be";
  return "utf-8";
}
