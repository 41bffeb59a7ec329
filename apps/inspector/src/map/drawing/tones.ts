import type { Tone } from "@populace/client";
import { type Context2D, circle, path } from "./canvas.js";

type Mark = "dot" | "ring" | "square" | "diamond" | "triangle" | "cross" | "plus" | "dash" | "arrow" | "box";

export interface ToneStyle {
  readonly colour: string;
  readonly dash: number[];
  readonly width: number;
  readonly mark: Mark;
}

/** No two tones have the same mark, or the same line. Later ones go on top. */
export const TONES: Readonly<Record<Tone, ToneStyle>> = {
  void: { colour: "#66738a", dash: [1, 5], width: 1, mark: "dash" },
  free: { colour: "#4fae80", dash: [], width: 1, mark: "square" },
  blocked: { colour: "#e8736a", dash: [2, 2], width: 1, mark: "cross" },
  costly: { colour: "#f2c261", dash: [5, 3], width: 1.5, mark: "diamond" },
  info: { colour: "#9cc7ff", dash: [12, 4], width: 1, mark: "box" },
  link: { colour: "#d39bff", dash: [8, 3, 2, 3], width: 1.5, mark: "ring" },
  route: { colour: "#5fd8f0", dash: [8, 4], width: 2, mark: "dot" },
  interest: { colour: "#7be8a8", dash: [], width: 1.75, mark: "plus" },
  danger: { colour: "#ff7a6e", dash: [3, 3], width: 2.5, mark: "triangle" },
  chosen: { colour: "#fff3b0", dash: [], width: 3, mark: "arrow" },
};

/** A newer server may have tones that this page does not. */
export const knownTone = (tone: Tone): Tone => (Object.hasOwn(TONES, tone) ? tone : "info");

const OUTLINES = {
  diamond: [-1.3, 0, 0, -1.3, 1.3, 0, 0, 1.3],
  triangle: [-1.2, 1, 0, -1.2, 1.2, 1],
  arrow: [1.6, 0, -1.2, -1.2, -0.5, 0, -1.2, 1.2],
};

/** Draws a mark in the current colours. Only an arrow uses the angle. */
export function drawMark(ctx: Context2D, mark: Mark, x: number, y: number, size: number, angle = 0): void {
  if (mark === "square") ctx.fillRect(x - 0.6 * size, y - 0.6 * size, 1.2 * size, 1.2 * size);
  else if (mark === "box") ctx.strokeRect(x - size, y - size, 2 * size, 2 * size);
  else if (mark === "dot") circle(ctx, x, y, size).fill();
  else if (mark === "ring") circle(ctx, x, y, size).stroke();
  else if (mark === "dash" || mark === "plus") {
    ctx.fillRect(x - size, y - 0.5, 2 * size, 1);
    if (mark === "plus") ctx.fillRect(x - 0.5, y - size, 1, 2 * size);
  } else if (mark === "cross") {
    path(ctx, x - size, y - size, x + size, y + size, x, y, x + size, y - size, x - size, y + size).stroke();
  } else {
    const [cos, sin] = mark === "arrow" ? [size * Math.cos(angle), size * Math.sin(angle)] : [size, 0];
    const outline = OUTLINES[mark];
    ctx.beginPath();
    for (let at = 0; at < outline.length; at += 2)
      ctx.lineTo(x + outline[at] * cos - outline[at + 1] * sin, y + outline[at] * sin + outline[at + 1] * cos);
    ctx.fill();
  }
}
