import { printable } from "@populace/core";
import { wrap } from "../plain-text.js";
import { Ink } from "../text-map/canvas.js";

export interface InkedLine {
  readonly text: string;
  readonly ink: string;
}

const MOST_LINES_KEPT = 5000;

/** The lines typed and their replies. A reply too long for the pane opens it over the map, at the reply's start. */
export class Transcript {
  private lines: InkedLine[] = [];
  /** How many of the last lines belong to the latest command. */
  private latest = 0;
  private wrapped: { width: number; all: InkedLine[]; latest: number } | undefined;
  private open = false;
  /** The first row shown, counted from the start of the latest command. */
  private offset = 0;
  private pageRows = 1;

  get isOpen(): boolean {
    return this.open;
  }

  /** With `mayOpen` false, the map matters more than the rest of a long reply. */
  add(line: string, reply: string, ok: boolean, mayOpen: boolean): void {
    const ink = ok ? Ink.plain : Ink.red;
    const replyLines = reply === "" ? [] : printable(ok ? reply : `error: ${reply}`).split("\n");
    const added = replyLines.slice(0, MOST_LINES_KEPT).map((text): InkedLine => ({ text, ink }));
    if (replyLines.length > added.length) added.push({ text: "… `console -c` prints the rest", ink: Ink.faint });
    if (line !== "") added.unshift({ text: `> ${printable(line)}`, ink: Ink.bold });
    this.lines = [...this.lines.slice(-MOST_LINES_KEPT), ...added];
    this.latest = added.length;
    this.wrapped = undefined;
    this.open = mayOpen;
    this.offset = 0;
  }

  close(): void {
    this.open = false;
    this.offset = 0;
  }

  page(direction: 1 | -1): void {
    this.offset += direction * this.pageRows;
    this.open = true;
  }

  /** From `least` to `most` rows, and how many more there are below them. */
  visible(width: number, least: number, most: number): { rows: InkedLine[]; below: number } {
    const { all, latest } = this.wrappedTo(width);
    if (this.offset === 0 && latest <= least) this.open = false;
    const height = !this.open ? least : Math.min(most, Math.max(least, this.offset === 0 ? latest : all.length));
    const start = all.length - latest;
    const top = Math.max(0, Math.min(all.length - height, start + this.offset));
    if (this.offset !== 0) this.offset = top - start;
    this.pageRows = Math.max(1, height - 1);
    const rows = all.slice(top, top + height);
    const blanks = Array.from({ length: height - rows.length }, () => ({ text: "", ink: Ink.plain }));
    return { rows: [...blanks, ...rows], below: all.length - top - rows.length };
  }

  private wrappedTo(width: number): { all: InkedLine[]; latest: number } {
    if (this.wrapped?.width !== width) {
      const rows = this.lines.map(({ text, ink }) => wrap(text, width).map((row) => ({ text: row, ink })));
      this.wrapped = { width, all: rows.flat(), latest: rows.slice(rows.length - this.latest).flat().length };
    }
    return this.wrapped;
  }
}
