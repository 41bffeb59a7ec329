import { widthOf } from "../plain-text.js";
import { type Canvas, Ground } from "./canvas.js";

/** Writes labels beside the cells that they speak of. One that would cover an NPC or another label is left out. */
export class Labels {
  private readonly taken: Uint8Array;

  constructor(private readonly canvas: Canvas) {
    this.taken = new Uint8Array(canvas.width * canvas.height);
  }

  reserve(column: number, row: number): void {
    if (this.canvas.contains(column, row)) this.taken[row * this.canvas.width + column] = 1;
  }

  /** Uses the first wording that there is room for. Returns false if there is room for none. */
  place(column: number, row: number, wordings: readonly (readonly string[])[], ink: string, gap = 1): boolean {
    for (const lines of wordings) {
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
        const end = this.canvas.write(corner[0], corner[1] + index, line, ink, Ground.none);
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
