import type { Overlay, Tone } from "@populace/client";
import type { Camera, Point } from "./camera.js";
import type { Figure, Figures } from "./figures.js";
import { Lettering, type Patch } from "./lettering.js";
import { FAMILY, INK } from "./palette.js";
import { drawMark, knownTone, TONES } from "./tones.js";

const MOST_TRIED = 300;
const LONGEST_TEXT = 70;
const LINE_PX = 16;
const MARK_PX = 12;
const HEALTH_BAR_PX = 4;
/** With more bodies in view, captions are few and far between, and no longer look for a place that is clear of them. */
const CROWD = 200;
const MOST_TRIED_IN_CROWD = 40;
const CROWD_GAP_PX = 28;

export interface Caption {
  /** A figure, for a caption that moves with one. */
  readonly at: Point | Figure;
  readonly text: string;
  /** A name has none. */
  readonly tone?: Tone;
  /** It is shown only from this scale up. */
  readonly leastScale?: number;
  /** It is written even over a body, if there is no other place. */
  readonly isNeeded?: boolean;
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

export function letteringAmong(bodies: readonly Figure[], camera: Camera): Lettering {
  if (bodies.length > CROWD) return new Lettering([], CROWD_GAP_PX);
  return new Lettering(
    bodies.map(({ x, y, state }) => ({
      x: camera.screenX(x),
      y: camera.screenY(y),
      radius: state.radius * camera.scale + 3,
    })),
  );
}

/** Under its subject, or else over it, beside it or further down. */
function placesFor({ at, tone }: Caption, width: number, camera: Camera): Patch[] {
  const [x, y] = [camera.screenX(at.x), camera.screenY(at.y)];
  const reach = ("state" in at ? at.state.radius : 0.2) * camera.scale + 5;
  const left = Math.max(0, Math.min(camera.width - width, x - width / 2));
  const under = (lines: number): number[] => [left, y + reach + lines * LINE_PX];
  const beside = [x + reach, x - reach - width].filter((each) => each >= 0 && each + width <= camera.width);
  const corners = [
    under(0),
    // A label reads best under the name.
    ...(tone ? [under(1)] : []),
    [left, y - reach - HEALTH_BAR_PX - LINE_PX],
    ...beside.map((each) => [each, y - LINE_PX / 2]),
    ...[1, 2, 3].map(under),
  ];
  return corners.map(([left, top]) => ({ left, top, width, height: LINE_PX - 1 }));
}

/** Writes each by its subject, where there is room. */
export function drawCaptions(
  pen: CanvasRenderingContext2D,
  camera: Camera,
  captions: Iterable<Caption>,
  room: Lettering,
): void {
  pen.font = `11px ${FAMILY}`;
  pen.textAlign = "left";
  pen.textBaseline = "middle";
  pen.lineWidth = 1;
  const isCrowd = room.gap > 0;
  let tries = isCrowd ? MOST_TRIED_IN_CROWD : MOST_TRIED;
  for (const caption of captions) {
    const { at, text: whole, tone, leastScale = 0, isNeeded } = caption;
    if (camera.scale < leastScale || !camera.sees(at.x, at.y, 0)) continue;
    if (tries-- === 0) break;
    const text = whole.length > LONGEST_TEXT ? `…${whole.slice(-LONGEST_TEXT)}` : whole;
    const markPx = tone && tone !== "info" ? MARK_PX : 0;
    const places = placesFor(caption, pen.measureText(text).width + 6 + markPx, camera);
    const place = room.claim(isCrowd && !isNeeded ? places.slice(0, 1) : places, isNeeded);
    if (!place) continue;
    const { left, top, width, height } = place;
    if (place !== places[0]) drawThread(pen, camera.screenX(at.x), camera.screenY(at.y), place);
    pen.fillStyle = INK.plate;
    pen.fillRect(left, top, width, height);
    pen.fillStyle = pen.strokeStyle = tone ? TONES[tone].ink : INK.text;
    if (tone && markPx) drawMark(pen, TONES[tone].mark, left + 7, top + 7.5, 2.5);
    pen.fillText(text, left + 3 + markPx, top + 8);
  }
}

/** Ties a caption that was moved to its subject, behind all else. */
function drawThread(pen: CanvasRenderingContext2D, x: number, y: number, { left, top, width, height }: Patch): void {
  pen.globalCompositeOperation = "destination-over";
  pen.strokeStyle = INK.dim;
  pen.beginPath();
  pen.moveTo(x, y);
  pen.lineTo(Math.max(left, Math.min(left + width, x)), Math.max(top, Math.min(top + height, y)));
  pen.stroke();
  pen.globalCompositeOperation = "source-over";
}
