import { printable } from "@populace/core";
import { wrap } from "../plain-text.js";
import { Colour } from "../text-map/canvas.js";

export interface ColouredLine {
  readonly text: string;
  readonly colour: string;
}

const MAX_LINES_KEPT = 5000;

/** The lines typed and their replies. A long reply expands the pane over the map, scrolled to the reply's start. */
export class Transcript {
  private lines: ColouredLine[] = [];
  /** How many of the last lines belong to the latest command. */
  private latest = 0;
  private wrapped: { width: number; all: ColouredLine[]; latest: number } | undefined;
  private open = false;
  /** The first row shown, counted from the start of the latest command. */
  private offset = 0;
  private pageRows = 1;

  get isOpen(): boolean {
    return this.open;
  }

  /** With `mayOpen` false, a long reply is cut off rather than allowed to cover the map. */
  add(line: string, reply: string, ok: boolean, mayOpen: boolean): void {
    const colour = ok ? Colour.plain : Colour.red;
    const replyLines = reply === "" ? [] : printable(ok ? reply : `error: ${reply}`).split("\n");
    const added = replyLines.slice(0, MAX_LINES_KEPT).map((text): ColouredLine => ({ text, colour }));
    if (replyLines.length > added.length) added.push({ text: "… `console -c` prints the rest", colour: Colour.faint });
    if (line !== "") added.unshift({ text: `> ${printable(line)}`, colour: Colour.bold });
    this.lines = [...this.lines.slice(-MAX_LINES_KEPT), ...added];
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

  /** Returns from `least` to `most` rows, and the number of rows below them. */
  visible(width: number, least: number, most: number): { rows: ColouredLine[]; below: number } {
    const { all, latest } = this.wrappedTo(width);
    if (this.offset === 0 && latest <= least) this.open = false;
    const height = !this.open ? least : Math.min(most, Math.max(least, this.offset === 0 ? latest : all.length));
    const start = all.length - latest;
    const top = Math.max(0, Math.min(all.length - height, start + this.offset));
    if (this.offset !== 0) this.offset = top - start;
    this.pageRows = Math.max(1, height - 1);
    const rows = all.slice(top, top + height);
    const blanks = Array.from({ length: height - rows.length }, () => ({ text: "", colour: Colour.plain }));
    return { rows: [...blanks, ...rows], below: all.length - top - rows.length };
  }

  private wrappedTo(width: number): { all: ColouredLine[]; latest: number } {
    if (this.wrapped?.width !== width) {
      const rows = this.lines.map(({ text, colour }) => wrap(text, width).map((row) => ({ text: row, colour })));
      this.wrapped = { width, all: rows.flat(), latest: rows.slice(rows.length - this.latest).flat().length };
    }
    return this.wrapped;
  }
}
