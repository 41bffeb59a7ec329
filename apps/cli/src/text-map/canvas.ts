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
  /** The cell after a wide character holds the empty string. */
  private readonly characters: string[];
  private readonly colours: string[];
  private readonly backgrounds: string[];

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.characters = new Array<string>(width * height).fill(" ");
    this.colours = new Array<string>(width * height).fill(Colour.plain);
    this.backgrounds = new Array<string>(width * height).fill(Background.none);
  }

  contains(column: number, row: number): boolean {
    return column >= 0 && row >= 0 && column < this.width && row < this.height;
  }

  /** Draws one single-width, trusted character. The cell keeps its background unless one is given. */
  put(column: number, row: number, character: string, colour: string, background?: string): void {
    if (!this.contains(column, row)) return;
    const cell = row * this.width + column;
    if (this.characters[cell] === "" && column > 0) this.characters[cell - 1] = " ";
    if (this.characters[cell + 1] === "") this.characters[cell + 1] = " ";
    this.characters[cell] = character;
    this.colours[cell] = colour;
    if (background !== undefined) this.backgrounds[cell] = background;
  }

  /** Writes any text, cut off at the edges. Returns the column after it. */
  write(column: number, row: number, text: string, colour: string = Colour.plain, background?: string): number {
    let at = column;
    for (const character of graphemes(printableLine(text))) {
      const width = Math.min(2, widthOf(character));
      if (width > 0 && this.contains(at, row) && at + width <= this.width) {
        if (width === 2) this.put(at + 1, row, " ", colour, background);
        this.put(at, row, character, colour, background);
        if (width === 2) this.characters[row * this.width + at + 1] = "";
      }
      at += width;
    }
    return at;
  }

  paste(other: Canvas, left: number, top: number): void {
    const width = Math.min(other.width, this.width - left);
    for (let row = 0; row < Math.min(other.height, this.height - top); row++) {
      for (let column = 0; column < width; column++) {
        const from = row * other.width + column;
        const to = (top + row) * this.width + left + column;
        this.characters[to] = other.characters[from];
        this.colours[to] = other.colours[from];
        this.backgrounds[to] = other.backgrounds[from];
      }
    }
  }

  /** The rows as strings, without trailing blanks. */
  lines(colour: boolean): string[] {
    return Array.from({ length: this.height }, (_, row) => {
      const start = row * this.width;
      let end = start + this.width;
      while (end > start && this.characters[end - 1] === " " && !(colour && this.styleOf(end - 1))) end--;
      let line = "";
      let current = "";
      for (let cell = start; cell < end; cell++) {
        const style = colour ? this.styleOf(cell) : "";
        if (style !== current) line += `\x1b[0${style}m`;
        current = style;
        line += this.characters[cell];
      }
      return current ? `${line}\x1b[0m` : line;
    });
  }

  private styleOf(cell: number): string {
    return (this.colours[cell] && `;${this.colours[cell]}`) + (this.backgrounds[cell] && `;${this.backgrounds[cell]}`);
  }
}
