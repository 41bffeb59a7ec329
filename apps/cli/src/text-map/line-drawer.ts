import type { Canvas } from "./canvas.js";
import type { Projection } from "./projection.js";

const BRAILLE_BLANK = 0x2800;
/** The bit for each of a cell's 2×4 dots, row by row. */
const BRAILLE_DOTS = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];

const [UP, RIGHT, DOWN, LEFT] = [1, 2, 4, 8];
/** Box-drawing characters, indexed by a bit mask of the sides that the lines touch. */
const BOX_LINES = "·│─└││┌├─┘─┴┐┤┬┼";

/** Draws lines given in world coordinates. Lines that share a cell are merged. */
export class LineDrawer {
  private readonly dots: Uint8Array;
  private readonly sides: Uint8Array;

  constructor(
    private readonly canvas: Canvas,
    private readonly projection: Projection,
  ) {
    this.dots = new Uint8Array(canvas.width * canvas.height);
    this.sides = new Uint8Array(canvas.width * canvas.height);
  }

  /** Draws at any angle, with Braille dots. */
  line(x0: number, y0: number, x1: number, y1: number, colour: string): void {
    const { projection, canvas } = this;
    const [across, down] = [projection.across(x0), projection.down(y0)];
    const [spanAcross, spanDown] = [projection.across(x1) - across, projection.down(y1) - down];
    const [enterAcross, leaveAcross] = crossing(across, spanAcross, canvas.width);
    const [enterDown, leaveDown] = crossing(down, spanDown, canvas.height);
    const enter = Math.max(0, enterAcross, enterDown);
    const leave = Math.min(1, leaveAcross, leaveDown);
    if (!(enter <= leave)) return;
    const steps = Math.max(1, Math.ceil((leave - enter) * Math.max(Math.abs(spanAcross) * 2, Math.abs(spanDown) * 4)));
    for (let step = 0; step <= steps; step++) {
      const along = enter + ((leave - enter) * step) / steps;
      this.dot(across + spanAcross * along, down + spanDown * along, colour);
    }
  }

  circle(x: number, y: number, radius: number, colour: string): void {
    const { projection } = this;
    const steps = Math.ceil(radius * projection.scale.columns * 16);
    for (let step = 0; step < steps; step++) {
      const angle = (2 * Math.PI * step) / steps;
      this.dot(projection.across(x + radius * Math.cos(angle)), projection.down(y + radius * Math.sin(angle)), colour);
    }
  }

  /** Draws a polygon's edge. Axis-aligned edges use box-drawing characters, so that they meet in clean corners. */
  edge(x0: number, y0: number, x1: number, y1: number, colour: string): void {
    const { projection, canvas } = this;
    const [left, right] = [projection.column(Math.min(x0, x1)), projection.column(Math.max(x0, x1))];
    const [top, bottom] = [projection.row(Math.min(y0, y1)), projection.row(Math.max(y0, y1))];
    if (Math.abs(y1 - y0) < 1e-3) {
      for (let column = Math.max(0, left); column <= Math.min(canvas.width, right); column++) {
        this.rule(column, top, (column > left ? LEFT : 0) | (column < right ? RIGHT : 0), colour);
      }
    } else if (Math.abs(x1 - x0) < 1e-3) {
      for (let row = Math.max(0, top); row <= Math.min(canvas.height, bottom); row++) {
        this.rule(left, row, (row > top ? UP : 0) | (row < bottom ? DOWN : 0), colour);
      }
    } else {
      this.line(x0, y0, x1, y1, colour);
    }
  }

  private rule(column: number, row: number, sides: number, colour: string): void {
    if (!this.canvas.contains(column, row)) return;
    const cell = row * this.canvas.width + column;
    this.sides[cell] |= sides;
    this.canvas.put(column, row, BOX_LINES[this.sides[cell]], colour);
  }

  private dot(across: number, down: number, colour: string): void {
    const [column, row] = [Math.floor(across), Math.floor(down)];
    if (!this.canvas.contains(column, row)) return;
    const cell = row * this.canvas.width + column;
    this.dots[cell] |= BRAILLE_DOTS[Math.floor((down - row) * 4) * 2 + Math.floor((across - column) * 2)];
    this.canvas.put(column, row, String.fromCharCode(BRAILLE_BLANK + this.dots[cell]), colour);
  }
}

/** The fractions of a line at which it enters and leaves the range from 0 to `size` on one axis. */
function crossing(start: number, span: number, size: number): [number, number] {
  if (span === 0) return start >= 0 && start < size ? [0, 1] : [1, 0];
  const [first, second] = [-start / span, (size - start) / span];
  return [Math.min(first, second), Math.max(first, second)];
}
