import type { GridState, MapState, PortalState } from "@populace/client";
import type { Camera } from "./camera.js";
import { angleOf, boxAround, cornersOf, drawAt, groundOf, worldToGrid } from "./grids.js";
import { FAMILY, INK, TAU } from "./palette.js";

const DETAIL_SCALE = 9;

/** A pixel to the tile. They are kept by the rows, which are replaced whenever the map changes. */
const pictures = new WeakMap<GridState["rows"], HTMLCanvasElement>();

function pictureOf({ width, height, rows }: GridState): HTMLCanvasElement {
  const known = pictures.get(rows);
  if (known) return known;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  for (const [y, row] of rows.entries()) {
    for (const { 0: run, index } of row.matchAll(/#+|\.+/g)) {
      pen.fillStyle = run[0] === "#" ? INK.wall : INK.floor;
      pen.fillRect(index, y, run.length, 1);
    }
  }
  pictures.set(rows, canvas);
  return canvas;
}

/** The seams between floor tiles, and the faces of walls. */
function drawEdges(pen: CanvasRenderingContext2D, camera: Camera, grid: GridState): void {
  const [left, top, width, height] = boxAround(cornersOf(camera.area).map((corner) => worldToGrid(grid, corner)));
  const thin = 1 / camera.scale;
  const edge = (here: string, there: string, x: number, y: number, across: number, down: number): void => {
    const isFace = (here === "#") !== (there === "#");
    if (!isFace && (here !== "." || there !== ".")) return;
    pen.fillStyle = isFace ? INK.wallEdge : INK.seam;
    pen.fillRect(x - thin / 2, y - thin / 2, across, down);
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
function drawPortal(pen: CanvasRenderingContext2D, camera: Camera, { from, to, docked, world }: PortalState): void {
  const ends = [from, to].map(([x, y]) => [camera.screenX(x), camera.screenY(y)]);
  const radius = Math.max(4, 0.36 * camera.scale);
  pen.strokeStyle = docked ? INK.portal : INK.bad;
  pen.lineWidth = 2;
  pen.setLineDash(docked ? [] : [2, 6]);
  pen.beginPath();
  for (const [x, y] of ends) pen.lineTo(x, y);
  pen.stroke();
  pen.setLineDash([]);
  pen.fillStyle = INK.ground;
  for (const [x, y] of ends) {
    pen.beginPath();
    pen.arc(x, y, radius, 0, TAU);
    pen.fill();
    for (const arm of docked ? [] : [0.7 * radius, -0.7 * radius]) {
      pen.moveTo(x - arm, y - 0.7 * radius);
      pen.lineTo(x + arm, y + 0.7 * radius);
    }
    pen.stroke();
  }
  if (world === undefined || camera.scale < DETAIL_SCALE) return;
  Object.assign(pen, { font: `11px ${FAMILY}`, fillStyle: INK.portal, textAlign: "center", textBaseline: "middle" });
  pen.fillText(`to ${world}`, ends[0][0], ends[0][1] - radius - 8);
}

export function drawGround(pen: CanvasRenderingContext2D, camera: Camera, { grids, portals }: MapState): void {
  for (const grid of grids.filter(({ width, height }) => width > 0 && height > 0)) {
    drawAt(pen, camera, { x: grid.origin[0], y: grid.origin[1] }, angleOf(grid), () => {
      pen.imageSmoothingEnabled = camera.scale < 1;
      pen.drawImage(pictureOf(grid), 0, 0);
      if (camera.scale >= DETAIL_SCALE) drawEdges(pen, camera, grid);
    });
  }
  for (const portal of portals) drawPortal(pen, camera, portal);
}
