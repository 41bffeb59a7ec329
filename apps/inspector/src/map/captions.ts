import type { Overlay, Tone } from "@populace/client";
import type { Camera, Point } from "./camera.js";
import type { Figure, Figures } from "./figures.js";
import { FAMILY, INK } from "./palette.js";
import { drawMark, knownTone, TONES } from "./tones.js";

const MOST_CAPTIONS = 150;
const MOST_TRIED = 600;
const LONGEST_TEXT = 70;
const LINE_PX = 16;
const CELL_PX = 8;
const MARK_PX = 12;
/** The lines that a caption tries in turn, counted down from under its subject. */
const SHIFTS = [0, 1, 2, 3];
const BODY = 1;
const WRITING = 2;
/** In a greater crowd, captions could find no place that is clear of bodies. */
const MOST_BODIES_SPARED = 200;

export interface Caption {
  /** A figure, for a caption that moves with one. */
  readonly at: Point | Figure;
  readonly text: string;
  /** A name has none. */
  readonly tone?: Tone;
  /** It is shown only from this scale up. */
  readonly leastScale?: number;
}

export function captionsOf(overlays: readonly Overlay[], figures: Figures): Caption[] {
  return overlays.flatMap(({ shapes }) =>
    shapes.flatMap(({ kind, tone, points: [x, y], entity, text }): Caption | [] => {
      if (!text) return [];
      if (kind !== "label") return { at: { x, y }, text, leastScale: 28 };
      const figure = figures.get(entity);
      const isOnIt = figure && Math.hypot(figure.state.x - x, figure.state.y - y) < 0.4;
      return { at: isOnIt ? figure : { x, y }, text, tone: knownTone(tone) };
    }),
  );
}

/** Writes each under its subject. Where they crowd, the earlier win, and none is written over another. */
export function drawCaptions(
  pen: CanvasRenderingContext2D,
  camera: Camera,
  captions: Iterable<Caption>,
  bodies: readonly Point[],
): void {
  const columns = Math.ceil(camera.width / CELL_PX);
  const taken = new Uint8Array(columns * Math.ceil(camera.height / CELL_PX + 12));
  for (const { x, y } of bodies.length <= MOST_BODIES_SPARED ? bodies : [])
    if (camera.sees(x, y, 0))
      taken[Math.floor(camera.screenY(y) / CELL_PX) * columns + Math.floor(camera.screenX(x) / CELL_PX)] = BODY;
  function claim(left: number, top: number, width: number, shuns: number): boolean {
    const row = Math.max(0, Math.floor(top / CELL_PX));
    const from = row * columns + Math.max(0, Math.floor(left / CELL_PX));
    const to = row * columns + Math.min(columns, Math.ceil((left + width) / CELL_PX));
    if ([0, columns].some((line) => taken.subarray(from + line, to + line).some((cell) => cell >= shuns))) return false;
    for (const line of [0, columns]) taken.fill(WRITING, from + line, to + line);
    return true;
  }
  pen.font = `11px ${FAMILY}`;
  pen.textAlign = "left";
  pen.textBaseline = "middle";
  pen.lineWidth = 1;
  let [written, tried] = [0, 0];
  for (const { at, text: whole, tone, leastScale = 0 } of captions) {
    if (camera.scale < leastScale || !camera.sees(at.x, at.y, 0)) continue;
    if (written === MOST_CAPTIONS || tried++ === MOST_TRIED) break;
    const text = whole.length > LONGEST_TEXT ? `…${whole.slice(-LONGEST_TEXT)}` : whole;
    const markPx = tone && tone !== "info" ? MARK_PX : 0;
    const width = pen.measureText(text).width + 6 + markPx;
    const left = Math.max(0, Math.min(camera.width - width, camera.screenX(at.x) - width / 2));
    const under = camera.screenY(at.y + ("state" in at ? at.state.radius : 0.2)) + 5;
    const shift = (tone ? SHIFTS : [0]).find((each) =>
      claim(left, under + each * LINE_PX, width, tone ? BODY : WRITING),
    );
    if (shift === undefined) continue;
    const top = under + shift * LINE_PX;
    // A thread, behind all else, ties one that was moved to its subject.
    pen.globalCompositeOperation = "destination-over";
    pen.fillStyle = INK.dim;
    if (shift > 0) pen.fillRect(camera.screenX(at.x) - 0.5, under - 5, 1, top - under + 5);
    pen.globalCompositeOperation = "source-over";
    pen.fillStyle = INK.plate;
    pen.fillRect(left, top, width, LINE_PX - 1);
    pen.fillStyle = pen.strokeStyle = tone ? TONES[tone].ink : INK.text;
    if (tone && markPx) drawMark(pen, TONES[tone].mark, left + 7, top + 7.5, 2.5);
    pen.fillText(text, left + 3 + markPx, top + 8);
    written++;
  }
}
