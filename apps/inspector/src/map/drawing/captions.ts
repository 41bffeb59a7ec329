import { heightIn, type Overlay, type Point3, type Tone } from "@populace/client";
import type { Sprite, Sprites } from "../sprites.js";
import type { Viewpoint } from "../view.js";
import { type Context2D, path } from "./canvas.js";
import { LabelLayout, type Rect } from "./label-layout.js";
import { COLOUR, FONT_FAMILY } from "./palette.js";
import { drawMark, knownTone, TONES } from "./tones.js";

const MAX_TRIED = 300;
const LONGEST_TEXT = 70;
const LINE_PX = 16;
const MARK_PX = 12;
const HEALTH_BAR_PX = 4;
/** With more bodies than this in view, captions are sparse, and no longer avoid the bodies. */
const CROWD = 200;
const MAX_TRIED_IN_CROWD = 40;
const CROWD_GAP_PX = 28;

export interface Caption {
  /** A sprite, for a caption that moves with one. */
  readonly at: Point3 | Sprite;
  readonly text: string;
  /** Undefined for a name. */
  readonly tone?: Tone;
  /** It is shown only from this scale up. */
  readonly leastScale?: number;
  /** If true, it is drawn even over a body when there is no other place. */
  readonly isNeeded?: boolean;
}

export function captionsOf(overlays: readonly Overlay[], sprites: Sprites): Caption[] {
  return overlays.flatMap(({ shapes }) =>
    shapes.flatMap((shape): Caption | [] => {
      const { kind, tone, points, entity, text } = shape;
      if (!text) return [];
      const at = { x: points[0], y: points[1], z: heightIn(shape, 0) };
      if (kind !== "label") return { at, text, leastScale: 28 };
      const sprite = sprites.get(entity);
      const isOnIt = sprite && Math.hypot(sprite.state.x - at.x, sprite.state.y - at.y) < 0.4;
      return { at: isOnIt ? sprite : at, text, tone: knownTone(tone) };
    }),
  );
}

export function labelLayoutAmong(bodies: readonly Sprite[], camera: Viewpoint): LabelLayout {
  if (bodies.length > CROWD) return new LabelLayout([], CROWD_GAP_PX);
  const rects = bodies.map((body) => {
    const [x, y] = camera.toScreen(body);
    const reach = body.state.radius * camera.scaleAt(body) + 3;
    return { left: x - reach, top: y - reach, width: 2 * reach, height: 2 * reach };
  });
  return new LabelLayout(rects);
}

/** The places to try for a caption: under its subject, then over it, beside it, and further down. */
function placesFor({ at, tone }: Caption, width: number, camera: Viewpoint): Rect[] {
  const [x, y] = camera.toScreen(at);
  const reach = ("state" in at ? at.state.radius : 0.2) * camera.scaleAt(at) + 5;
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

/** Draws each caption next to its subject, where there is room. */
export function drawCaptions(
  ctx: Context2D,
  camera: Viewpoint,
  captions: Iterable<Caption>,
  labels: LabelLayout,
): void {
  ctx.font = `11px ${FONT_FAMILY}`;
  ctx.textAlign = "left";
  ctx.textBaseline = "middle";
  ctx.lineWidth = 1;
  const isCrowd = labels.gap > 0;
  let tries = isCrowd ? MAX_TRIED_IN_CROWD : MAX_TRIED;
  for (const caption of captions) {
    const { at, text: whole, tone, leastScale = 0, isNeeded } = caption;
    if (!camera.shows(at, 0) || camera.scaleAt(at) < leastScale) continue;
    if (tries-- === 0) break;
    const text = whole.length > LONGEST_TEXT ? `…${whole.slice(-LONGEST_TEXT)}` : whole;
    const markPx = tone && tone !== "info" ? MARK_PX : 0;
    const places = placesFor(caption, ctx.measureText(text).width + 6 + markPx, camera);
    const place = labels.claim(isCrowd && !isNeeded ? places.slice(0, 1) : places, isNeeded);
    if (!place) continue;
    const { left, top, width, height } = place;
    if (place !== places[0]) drawLeaderLine(ctx, ...camera.toScreen(at), place);
    ctx.fillStyle = COLOUR.plate;
    ctx.fillRect(left, top, width, height);
    ctx.fillStyle = ctx.strokeStyle = tone ? TONES[tone].colour : COLOUR.text;
    if (tone && markPx) drawMark(ctx, TONES[tone].mark, left + 7, top + 7.5, 2.5);
    ctx.fillText(text, left + 3 + markPx, top + 8);
  }
}

/** Joins a displaced caption to its subject, behind everything else. */
function drawLeaderLine(ctx: Context2D, x: number, y: number, { left, top, width, height }: Rect): void {
  ctx.globalCompositeOperation = "destination-over";
  ctx.strokeStyle = COLOUR.dim;
  path(ctx, x, y, Math.max(left, Math.min(left + width, x)), Math.max(top, Math.min(top + height, y))).stroke();
  ctx.globalCompositeOperation = "source-over";
}
