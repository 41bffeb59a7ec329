import { endsOf, type PortalState } from "@populace/client";
import type { Viewpoint } from "../view.js";
import { type Context2D, circle, path } from "./canvas.js";
import { COLOUR, FONT_FAMILY } from "./palette.js";
import { drawMark } from "./tones.js";

const TEXT_SCALE = 9;
const ELSEWHERE_OPACITY = 0.4;

/** What to write by the end at one height, whose other end is at another. */
function captionOf({ world, needs }: PortalState, here: number, there: number): string {
  if (world !== undefined) return `to ${world}`;
  const way = Math.abs(there - here) >= 1 && `${there > here ? "up" : "down"} to ${+there.toFixed(1)}`;
  return [needs, way].filter(Boolean).join(", ");
}

/**
 * Docked: rings joined by a line. Undocked: crossed rings, and a broken line. A one-way link ends in an arrowhead, and an end
 * on another storey is faint.
 */
export function drawPortal(ctx: Context2D, camera: Viewpoint, portal: PortalState): void {
  const { docked, oneWay } = portal;
  const ends = endsOf(portal);
  const areShown = ends.map((end) => camera.shows(end, Infinity));
  if (!areShown.includes(true)) return;
  const pixels = ends.map((end) => camera.toScreen(end));
  const colour = docked ? COLOUR.portal : COLOUR.bad;
  Object.assign(ctx, { strokeStyle: colour, lineWidth: 2 });
  ctx.setLineDash(docked ? [] : [2, 6]);
  path(ctx, ...pixels.flat()).stroke();
  ctx.setLineDash([]);
  // Where the ends lie over one another, the one on this storey goes on top.
  const order = areShown[0] ? [1, 0] : [0, 1];
  for (const side of order) {
    const [x, y] = pixels[side];
    const radius = Math.max(4, 0.36 * camera.scaleAt(ends[side]));
    const isArrow = oneWay && side === 1;
    ctx.globalAlpha = areShown[side] ? 1 : ELSEWHERE_OPACITY;
    ctx.fillStyle = isArrow ? colour : COLOUR.ground;
    if (isArrow) drawMark(ctx, "arrow", x, y, 0.7 * radius, Math.atan2(y - pixels[0][1], x - pixels[0][0]));
    else {
      circle(ctx, x, y, radius).fill();
      ctx.stroke();
    }
    if (!docked) drawMark(ctx, "cross", x, y, 0.7 * radius);
    if (side !== order[1] || camera.scale < TEXT_SCALE) continue;
    Object.assign(ctx, { font: `11px ${FONT_FAMILY}`, fillStyle: colour, textAlign: "center", textBaseline: "middle" });
    ctx.fillText(isArrow ? "" : captionOf(portal, ends[side].z, ends[1 - side].z), x, y - radius - 8);
  }
}
