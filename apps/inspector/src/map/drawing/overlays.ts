import { DIRECTED_TONES, heightIn, type Overlay, type Shape, type Tone } from "@populace/client";
import type { Camera } from "../camera.js";
import type { Context2D } from "./canvas.js";
import { drawMark, knownTone, TONES, type ToneStyle } from "./tones.js";

/** Past so many in one view, dots are thinned out: they could not be told apart anyway. */
export const MAX_DOTS = 40_000;
/** Under this scale, lines and their ends shrink with the map. */
const FULL_WEIGHT_SCALE = 24;
const GROUND_FLOOR = [0];
export const FILL_OPACITY: Partial<Record<Tone, number>> = {
  blocked: 0.2,
  costly: 0.25,
  interest: 0.08,
  danger: 0.1,
  link: 0.04,
};

export const dotsIn = ({ shapes }: Overlay): number =>
  shapes.reduce((sum, { kind, points }) => sum + (kind === "dots" ? points.length / 2 : 0), 0);

/** Whether there is more to the view than is drawn. */
export const isPartial = (overlay: Overlay): boolean => overlay.truncated || dotsIn(overlay) > MAX_DOTS;

/** A rough measure of the cost of drawing them. */
export const pointsIn = (overlays: readonly Overlay[]): number =>
  overlays.reduce((sum, { shapes }) => shapes.reduce((count, { points }) => count + points.length / 2, sum), 0);

function drawDots(ctx: Context2D, camera: Camera, shape: Shape, style: ToneStyle, stride: number): void {
  const { points, value } = shape;
  // A dot's `value` is shown by its size.
  const size =
    Math.min(5, camera.scale * 0.055) * (value === undefined ? 1 : 1 + 1.5 * value) + (shape.entity ? 1.5 : 0);
  ctx.lineWidth = 1;
  for (let at = 0; at < points.length; at += 2 * stride) {
    if (!camera.sees(points[at], points[at + 1], 0.5) || !camera.isOnStorey(heightIn(shape, at / 2))) continue;
    const [x, y] = [camera.screenX(points[at]), camera.screenY(points[at + 1])];
    if (size < 1.2) ctx.fillRect(x - 0.6, y - 0.6, 1.2, 1.2);
    else drawMark(ctx, style.mark, x, y, size);
  }
}

function drawPath(ctx: Context2D, camera: Camera, shape: Shape, style: ToneStyle): void {
  const { kind, tone, points } = shape;
  const isHere = (point: number): boolean => camera.isOnStorey(heightIn(shape, point));
  const isNear = camera.scale >= 8;
  const weight = Math.min(1, camera.scale / FULL_WEIGHT_SCALE);
  ctx.beginPath();
  for (let at = 0; at < points.length; at += 2) {
    // A line is left out where it runs on another storey.
    const isDrawn = kind === "polygon" || isHere(at / 2) || (at > 0 && isHere(at / 2 - 1));
    ctx[isDrawn ? "lineTo" : "moveTo"](camera.screenX(points[at]), camera.screenY(points[at + 1]));
  }
  if (kind === "polygon") ctx.closePath();
  const opacity = kind === "polygon" && FILL_OPACITY[tone];
  if (opacity) {
    ctx.globalAlpha = opacity;
    ctx.fill();
  }
  ctx.globalAlpha = kind === "polygon" || tone === "free" ? 0.65 : 1;
  ctx.lineWidth = Math.max(1, style.width * weight);
  ctx.setLineDash(isNear ? style.dash : []);
  ctx.stroke();
  ctx.setLineDash([]);
  ctx.globalAlpha = 1;
  if (kind !== "line" || !isNear || !DIRECTED_TONES.has(tone) || points.length < 4 || !isHere(points.length / 2 - 1))
    return;
  const [fromX, fromY, x, y] = points.slice(-4);
  if (fromX === x && fromY === y) return;
  const size = (1.5 + style.width) * Math.max(0.4, weight);
  drawMark(ctx, style.mark, ...camera.toScreen({ x, y }), size, Math.atan2(y - fromY, x - fromX));
}

/** Draws all but the labels. */
export function drawOverlays(ctx: Context2D, camera: Camera, overlays: readonly Overlay[]): void {
  const strides = overlays.map((overlay) => Math.ceil(dotsIn(overlay) / MAX_DOTS));
  for (const [tone, style] of Object.entries(TONES)) {
    ctx.fillStyle = ctx.strokeStyle = style.colour;
    for (const [index, { shapes }] of overlays.entries()) {
      for (const shape of shapes) {
        if (shape.kind === "label" || knownTone(shape.tone) !== tone) continue;
        if (shape.kind === "dots") drawDots(ctx, camera, shape, style, strides[index]);
        else if ((shape.heights ?? GROUND_FLOOR).some((z) => camera.isOnStorey(z))) drawPath(ctx, camera, shape, style);
      }
    }
  }
}
