import { widthOf } from "../plain-text.js";
import { Background, type Canvas } from "./canvas.js";

/** Places labels beside their cells. A label that would cover an NPC or another label is left out. */
export class Labels {
  private readonly taken: Uint8Array;

  constructor(private readonly canvas: Canvas) {
    this.taken = new Uint8Array(canvas.width * canvas.height);
  }

  reserve(column: number, row: number): void {
    if (this.canvas.contains(column, row)) this.taken[row * this.canvas.width + column] = 1;
  }

  /** Writes the first variant that fits. Returns false if none does. */
  place(column: number, row: number, variants: readonly (readonly string[])[], colour: string, gap = 1): boolean {
    for (const lines of variants) {
      const width = Math.max(...lines.map(widthOf));
      const centred = Math.max(0, Math.min(this.canvas.width - width, column - (width >> 1)));
      const corners = [
        [column + gap + 1, row],
        [column - gap - width, row],
        [centred, row - lines.length],
        [centred, row + 1],
      ];
      const corner = corners.find(([left, top]) => this.isFree(left, top, width, lines.length));
      if (!corner) continue;
      for (const [index, line] of lines.entries()) {
        const end = this.canvas.write(corner[0], corner[1] + index, line, colour, Background.none);
        for (let at = corner[0] - 1; at <= end; at++) this.reserve(at, corner[1] + index);
      }
      return true;
    }
    return false;
  }

  private isFree(left: number, top: number, width: number, height: number): boolean {
    const { canvas } = this;
    if (!canvas.contains(left, top) || !canvas.contains(left + width - 1, top + height - 1)) return false;
    for (let row = top; row < top + height; row++) {
      const start = row * canvas.width + left;
      if (this.taken.subarray(start, start + width).includes(1)) return false;
    }
    return true;
  }
}
