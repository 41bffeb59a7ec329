import type { Tone } from "@populace/client";
import { TAU } from "./palette.js";

type Mark = "dot" | "ring" | "square" | "diamond" | "triangle" | "cross" | "plus" | "dash" | "arrow" | "box";

export interface ToneStyle {
  readonly ink: string;
  readonly dash: number[];
  readonly width: number;
  readonly mark: Mark;
}

/** No two tones have the same mark, or the same line. Later ones go on top. */
export const TONES: Readonly<Record<Tone, ToneStyle>> = {
  void: { ink: "#66738a", dash: [1, 5], width: 1, mark: "dash" },
  free: { ink: "#4fae80", dash: [], width: 1, mark: "square" },
  blocked: { ink: "#e8736a", dash: [2, 2], width: 1, mark: "cross" },
  costly: { ink: "#f2c261", dash: [5, 3], width: 1.5, mark: "diamond" },
  info: { ink: "#9cc7ff", dash: [12, 4], width: 1, mark: "box" },
  link: { ink: "#d39bff", dash: [8, 3, 2, 3], width: 1.5, mark: "ring" },
  route: { ink: "#5fd8f0", dash: [8, 4], width: 2, mark: "dot" },
  interest: { ink: "#7be8a8", dash: [], width: 1.75, mark: "plus" },
  danger: { ink: "#ff7a6e", dash: [3, 3], width: 2.5, mark: "triangle" },
  chosen: { ink: "#fff3b0", dash: [], width: 3, mark: "arrow" },
};

/** A newer server may have tones that this page does not. */
export const knownTone = (tone: Tone): Tone => (Object.hasOwn(TONES, tone) ? tone : "info");

const OUTLINES: Partial<Record<Mark, readonly number[]>> = {
  diamond: [-1.3, 0, 0, -1.3, 1.3, 0, 0, 1.3],
  triangle: [-1.2, 1, 0, -1.2, 1.2, 1],
  arrow: [1.6, 0, -1.2, -1.2, -0.5, 0, -1.2, 1.2],
};

/** In the pen's colours. Only an arrow heeds the angle. */
export function drawMark(
  pen: CanvasRenderingContext2D,
  mark: Mark,
  x: number,
  y: number,
  size: number,
  angle = 0,
): void {
  if (mark === "square") pen.fillRect(x - 0.6 * size, y - 0.6 * size, 1.2 * size, 1.2 * size);
  else if (mark === "box") pen.strokeRect(x - size, y - size, 2 * size, 2 * size);
  else if (mark === "dash" || mark === "plus") {
    pen.fillRect(x - size, y - 0.5, 2 * size, 1);
    if (mark === "plus") pen.fillRect(x - 0.5, y - size, 1, 2 * size);
  } else if (mark === "cross") {
    pen.beginPath();
    for (const arm of [size, -size]) {
      pen.moveTo(x - arm, y - size);
      pen.lineTo(x + arm, y + size);
    }
    pen.stroke();
  } else {
    const outline = OUTLINES[mark];
    const [cos, sin] = mark === "arrow" ? [size * Math.cos(angle), size * Math.sin(angle)] : [size, 0];
    pen.beginPath();
    if (!outline) pen.arc(x, y, size, 0, TAU);
    for (let at = 0; outline && at < outline.length; at += 2)
      pen.lineTo(x + outline[at] * cos - outline[at + 1] * sin, y + outline[at] * sin + outline[at + 1] * cos);
    if (mark === "ring") pen.stroke();
    else pen.fill();
  }
}
