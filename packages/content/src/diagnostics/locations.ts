import { countWhile } from "../collections.js";
/** A place in a file. Lines and columns count from 1; columns and `length` are in UTF-16 units, as in most editors. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly length?: number;
  readonly sourceLine?: string;
}

/** A range of a file's text, by offsets. It is cheaper than a `Location`, which is worked out only for a report. */
export interface Span {
  readonly source: SourceText;
  readonly start: number;
  readonly end: number;
}

export interface TextSpan extends Span {
  readonly text: string;
}

export type Where = Location | Span;

/** Longer than the widest map row. A location on a longer line has no `sourceLine`, which keeps reports small. */
const LONGEST_KEPT_LINE = 10_000;

/** A decoded file, whose lines all end in a bare line feed. */
export class SourceText {
  /** The offsets of the lines, found only as far as needed: a huge file is often refused at its first line. */
  private readonly starts = [0];
  /** Whether any mapping that was read from it has flaws. Most files have none, and need not be searched for them. */
  hasFlaws = false;

  constructor(
    readonly path: string,
    readonly text: string,
    readonly storedBy?: "0.1.0",
  ) {}

  /** The location's length is cut at the end of the line on which it starts. */
  locate(start: number, end: number = start + 1): Location {
    const { starts } = this;
    while (starts[starts.length - 1] <= start) starts.push(this.text.indexOf("\n", starts.at(-1)) + 1 || Infinity);
    const line = countWhile(starts.length, (index) => starts[index] <= start);
    const [lineStart, lineEnd] = [starts[line - 1], Math.min(starts[line] - 1, this.text.length)];
    const length = Math.max(1, Math.min(end, lineEnd) - start);
    const sourceLine = lineEnd - lineStart > LONGEST_KEPT_LINE ? undefined : this.text.slice(lineStart, lineEnd);
    return { file: this.path, line, column: start - lineStart + 1, length, sourceLine };
  }

  /** The lines from an offset on, without their line feeds. */
  *lines(from = 0): Generator<TextSpan, undefined> {
    for (let start = from, end = 0; start < this.text.length; start = end + 1) {
      end = endOfLine(this.text, start);
      yield { source: this, start, end, text: this.text.slice(start, end) };
    }
  }
}

export function endOfLine(text: string, offset: number): number {
  const feed = text.indexOf("\n", offset);
  return feed < 0 ? text.length : feed;
}

export function textIn({ source, start, end }: Span): string {
  return source.text.slice(start, end);
}

export function locate(at: Where): Location {
  return "source" in at ? at.source.locate(at.start, at.end) : at;
}

export function startOfFile(path: string): Location {
  return { file: path, line: 1, column: 1 };
}

export function place(at: Location): string {
  return `${at.file}:${at.line}:${at.column}`;
}

/** By code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function compareLocations(a: Location, b: Location): number {
  return compareText(a.file, b.file) || a.line - b.line || a.column - b.column;
}
