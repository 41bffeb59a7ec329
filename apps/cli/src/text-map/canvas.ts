import { graphemes, printableLine, widthOf } from "../plain-text.js";

/** SGR parameters. The named colours follow the user's theme, and the greys suit a dark one and a light one. */
export const Colour = {
  plain: "",
  bold: "1",
  faint: "38;5;243",
  wall: "38;5;245",
  red: "31",
  green: "32",
  yellow: "33",
  blue: "94",
  magenta: "35",
  cyan: "36",
  inverse: "7",
} as const;

export const Background = { none: "", wall: "48;5;240", fixture: "48;5;58" } as const;

/** A rectangle of terminal cells. Nothing that is drawn on it can reach the terminal as a control character. */
export class Canvas {
  /** Row by row. The cell after a wide character holds the empty string. */
  private readonly cells: { character: string; colour: string; background: string }[];

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.cells = Array.from({ length: width * height }, () => ({ character: " ", colour: "", background: "" }));
  }

  contains(column: number, row: number): boolean {
    return column >= 0 && row >= 0 && column < this.width && row < this.height;
  }

  /** Draws one single-width, trusted character. The cell keeps its background unless one is given. */
  put(column: number, row: number, character: string, colour: string, background?: string): void {
    if (!this.contains(column, row)) return;
    const { cells } = this;
    const at = row * this.width + column;
    if (cells[at].character === "" && column > 0) cells[at - 1].character = " ";
    if (cells[at + 1]?.character === "") cells[at + 1].character = " ";
    cells[at] = { character, colour, background: background ?? cells[at].background };
  }

  /** Writes any text, cut off at the edges. Returns the column after it. */
  write(column: number, row: number, text: string, colour: string = Colour.plain, background?: string): number {
    let at = column;
    for (const character of graphemes(printableLine(text))) {
      const width = Math.min(2, widthOf(character));
      if (width > 0 && this.contains(at, row) && at + width <= this.width) {
        if (width === 2) this.put(at + 1, row, " ", colour, background);
        this.put(at, row, character, colour, background);
        if (width === 2) this.cells[row * this.width + at + 1].character = "";
      }
      at += width;
    }
    return at;
  }

  paste(other: Canvas, left: number, top: number): void {
    const width = Math.min(other.width, this.width - left);
    for (let row = 0; row < Math.min(other.height, this.height - top); row++) {
      const cells = other.cells.slice(row * other.width, row * other.width + width);
      this.cells.splice((top + row) * this.width + left, cells.length, ...cells);
    }
  }

  /** The rows as strings, without trailing blanks. */
  lines(hasColours: boolean): string[] {
    return Array.from({ length: this.height }, (_, row) => {
      const cells = this.cells.slice(row * this.width, (row + 1) * this.width);
      const styles = cells.map((cell) => (hasColours ? [cell.colour, cell.background].filter(Boolean).join(";") : ""));
      const last = cells.findLastIndex(({ character }, at) => character !== " " || styles[at] !== "");
      let line = "";
      for (let at = 0; at <= last; at++) {
        if (styles[at] !== (styles[at - 1] ?? "")) line += `\x1b[0${styles[at] && ";"}${styles[at]}m`;
        line += cells[at].character;
      }
      return styles[last] ? `${line}\x1b[0m` : line;
    });
  }
}
