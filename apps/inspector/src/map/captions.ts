import type { Overlay, Tone } from "@populace/client";
import type { Camera, Point } from "./camera.js";
import type { Figure, Figures } from "./figures.js";
import { FAMILY, INK } from "./palette.js";
import { drawMark, knownTone, TONES } from "./tones.js";

const MOST_TRIED = 300;
const LONGEST_TEXT = 70;
const LINE_PX = 16;
const MARK_PX = 12;
/** The lines that a caption tries in turn, counted down from under its subject. */
const SHIFTS = [0, 1, 2, 3];
/** With more bodies in view, captions are few, and no longer look for a place that is clear of them. */
const CROWD = 200;
const MOST_TRIED_IN_CROWD = 60;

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
  const isCrowd = bodies.length > CROWD;
  const spared = isCrowd ? [] : bodies.map(({ x, y }) => ({ x: camera.screenX(x), y: camera.screenY(y) }));
  const plates: { left: number; top: number; width: number }[] = [];
  const isClear = (left: number, top: number, width: number): boolean =>
    !plates.some(
      (other) =>
        Math.abs(other.top - top) < LINE_PX - 0.5 && other.left < left + width && left < other.left + other.width,
    );
  const hidesBody = (left: number, top: number, width: number): boolean =>
    spared.some(({ x, y }) => x > left && x < left + width && y > top && y < top + LINE_PX + 0.3 * camera.scale);
  pen.font = `11px ${FAMILY}`;
  pen.textAlign = "left";
  pen.textBaseline = "middle";
  pen.lineWidth = 1;
  let tries = isCrowd ? MOST_TRIED_IN_CROWD : MOST_TRIED;
  for (const { at, text: whole, tone, leastScale = 0 } of captions) {
    if (camera.scale < leastScale || !camera.sees(at.x, at.y, 0)) continue;
    if (tries-- === 0) break;
    const text = whole.length > LONGEST_TEXT ? `…${whole.slice(-LONGEST_TEXT)}` : whole;
    const markPx = tone && tone !== "info" ? MARK_PX : 0;
    const width = pen.measureText(text).width + 6 + markPx;
    const left = Math.max(0, Math.min(camera.width - width, camera.screenX(at.x) - width / 2));
    const under = camera.screenY(at.y + ("state" in at ? at.state.radius : 0.2)) + 5;
    const shift = (tone && !isCrowd ? SHIFTS : [0]).find((each) => {
      const top = under + each * LINE_PX;
      return isClear(left, top, width) && !(tone && hidesBody(left, top, width));
    });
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
    plates.push({ left, top, width });
  }
}
