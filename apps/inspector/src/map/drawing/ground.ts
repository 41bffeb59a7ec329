import {
  angleOf,
  boxAround,
  cornersOf,
  type GridState,
  groundOf,
  type MapState,
  type PortalState,
  worldToGrid,
} from "@populace/client";
import type { Camera } from "../camera.js";
import { type Context2D, circle, drawAt, path } from "./canvas.js";
import { COLOUR, FONT_FAMILY } from "./palette.js";
import { drawMark } from "./tones.js";

const DETAIL_SCALE = 9;

/** Each grid as an image, one pixel per tile. They are cached by the rows, which are replaced when the map changes. */
const pictures = new WeakMap<GridState["rows"], HTMLCanvasElement>();

function pictureOf({ width, height, rows }: GridState): HTMLCanvasElement {
  const known = pictures.get(rows);
  if (known) return known;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const ctx = canvas.getContext("2d") as Context2D;
  for (const [y, row] of rows.entries()) {
    for (const { 0: run, index } of row.matchAll(/#+|\.+/g)) {
      ctx.fillStyle = run[0] === "#" ? COLOUR.wall : COLOUR.floor;
      ctx.fillRect(index, y, run.length, 1);
    }
  }
  pictures.set(rows, canvas);
  return canvas;
}

/** The seams between floor tiles, and the faces of walls. */
function drawEdges(ctx: Context2D, camera: Camera, grid: GridState): void {
  const [left, top, width, height] = boxAround(cornersOf(camera.area).map((corner) => worldToGrid(grid, corner)));
  const thin = 1 / camera.scale;
  const edge = (here: string, there: string, x: number, y: number, across: number, down: number): void => {
    const isFace = (here === "#") !== (there === "#");
    if (!isFace && (here !== "." || there !== ".")) return;
    ctx.fillStyle = isFace ? COLOUR.wallEdge : COLOUR.seam;
    ctx.fillRect(x - thin / 2, y - thin / 2, across, down);
  };
  for (let y = Math.max(0, Math.floor(top)); y <= Math.min(grid.height, top + height); y++) {
    for (let x = Math.max(0, Math.floor(left)); x <= Math.min(grid.width, left + width); x++) {
      const here = groundOf(grid, x, y);
      edge(here, groundOf(grid, x - 1, y), x, y, thin, 1);
      edge(here, groundOf(grid, x, y - 1), x, y, 1, thin);
    }
  }
}

/** Docked: rings joined by a line. Undocked: crossed rings, and a broken line. */
function drawPortal(ctx: Context2D, camera: Camera, { from, to, docked, world }: PortalState): void {
  const ends = [from, to].map(([x, y]) => [camera.screenX(x), camera.screenY(y)]);
  const radius = Math.max(4, 0.36 * camera.scale);
  ctx.strokeStyle = docked ? COLOUR.portal : COLOUR.bad;
  ctx.lineWidth = 2;
  ctx.setLineDash(docked ? [] : [2, 6]);
  path(ctx, ...ends.flat()).stroke();
  ctx.setLineDash([]);
  ctx.fillStyle = COLOUR.ground;
  for (const [x, y] of ends) {
    circle(ctx, x, y, radius).fill();
    ctx.stroke();
    if (!docked) drawMark(ctx, "cross", x, y, 0.7 * radius);
  }
  if (world === undefined || camera.scale < DETAIL_SCALE) return;
  Object.assign(ctx, {
    font: `11px ${FONT_FAMILY}`,
    fillStyle: COLOUR.portal,
    textAlign: "center",
    textBaseline: "middle",
  });
  ctx.fillText(`to ${world}`, ends[0][0], ends[0][1] - radius - 8);
}

export function drawGround(ctx: Context2D, camera: Camera, { grids, portals }: MapState): void {
  for (const grid of grids.filter(({ width, height }) => width > 0 && height > 0)) {
    drawAt(ctx, camera, { x: grid.origin[0], y: grid.origin[1] }, angleOf(grid), () => {
      ctx.imageSmoothingEnabled = camera.scale < 1;
      ctx.drawImage(pictureOf(grid), 0, 0);
      if (camera.scale >= DETAIL_SCALE) drawEdges(ctx, camera, grid);
    });
  }
  for (const portal of portals) drawPortal(ctx, camera, portal);
}
