import { table as alignColumns, printable } from "@populace/core";
import stringWidth from "string-width";

const ASCII = /^[ -~]*$/;
const segmenter = new Intl.Segmenter();

export function printableLine(text: string): string {
  return printable(text).replaceAll("\n", "\ufffd");
}

/** Splits text into what a terminal shows as single characters. */
export function graphemes(text: string): string[] {
  return ASCII.test(text) ? [...text] : Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** The text's width, in terminal columns. */
export function widthOf(text: string): number {
  return ASCII.test(text) ? text.length : stringWidth(text);
}

/** Wraps one line at spaces. Continuation lines are indented to its last column, so that a table stays aligned. */
export function wrap(line: string, width: number): string[] {
  if (widthOf(line) <= width) return [line];
  const lastColumn = widthOf(line.match(/^.*\S {2,}(?=\S)/)?.[0] ?? "");
  const ownIndent = line.length - line.trimStart().length;
  const indent = " ".repeat(
    lastColumn > 0 && lastColumn <= width / 2 ? lastColumn : Math.min(ownIndent + 2, width >> 1),
  );
  const lines: string[] = [];
  let current = "";
  let used = 0;
  for (const word of line.match(/ +|[^ ]+/g) ?? []) {
    for (const piece of widthOf(word) > width - indent.length ? graphemes(word) : [word]) {
      if (used + widthOf(piece) > width) {
        if (piece.startsWith(" ")) {
          used = width;
          continue;
        }
        lines.push(current.trimEnd());
        current = indent;
        used = indent.length;
      }
      current += piece;
      used += widthOf(piece);
    }
  }
  return [...lines, current];
}

export function table(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(printableLine));
  return alignColumns(cells, widthOf);
}
