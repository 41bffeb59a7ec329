import {
  angleOf,
  boxAround,
  cornersOf,
  type FloorPolygon,
  type GridState,
  groundOf,
  type MapState,
  polygonOf,
  polygonsNear,
  polygonsOf,
  storeyAt,
  worldToGrid,
} from "@populace/client";
import type { Camera } from "../camera.js";
import { type Context2D, drawAt, path } from "./canvas.js";
import { COLOUR, colourOfGround } from "./palette.js";
import { drawPortal } from "./portals.js";

const DETAIL_SCALE = 9;
const LOWER_OPACITY = 0.3;

/** Each grid as an image, one pixel per tile. They are cached by the rows, which are replaced when the map changes. */
const pictures = new WeakMap<GridState["rows"], HTMLCanvasElement>();

function pictureOf({ width, height, rows, ground = [] }: GridState, map: MapState): HTMLCanvasElement {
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
  for (const [y, row] of ground.entries()) {
    for (const { 0: run, index } of row.matchAll(/([^0])\1*/g)) {
      ctx.fillStyle = colourOfGround(map, Number.parseInt(run[0], 36));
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

function drawGrid(ctx: Context2D, camera: Camera, grid: GridState, map: MapState): void {
  drawAt(ctx, camera, { x: grid.origin[0], y: grid.origin[1] }, angleOf(grid), () => {
    ctx.imageSmoothingEnabled = camera.scale < 1;
    ctx.drawImage(pictureOf(grid, map), 0, 0);
    if (camera.scale >= DETAIL_SCALE) drawEdges(ctx, camera, grid);
  });
}

function drawPolygons(ctx: Context2D, camera: Camera, polygons: readonly FloorPolygon[], colour: string): void {
  Object.assign(ctx, { fillStyle: colour, strokeStyle: colour, lineWidth: 1 });
  for (const { corners } of polygons) {
    path(ctx, ...corners.flatMap((corner) => camera.toScreen(corner))).closePath();
    ctx.fill();
    ctx.stroke();
  }
}

/** Lower storeys show, dimmed, wherever the one on view has no floor or wall. */
export function drawGround(ctx: Context2D, camera: Camera, map: MapState): void {
  const { grids, meshes = [], patches = [], portals } = map;
  const { storeys } = camera;
  const reach = Math.max(camera.width, camera.height) / camera.scale / 2;
  const polygons = meshes.flatMap((mesh) => polygonsNear(polygonsOf(mesh), camera, reach));
  for (const storey of storeys.filter((each) => each <= camera.storey)) {
    const isHere = ({ z = 0 }: { readonly z?: number }): boolean => storeyAt(storeys, z) === storey;
    ctx.globalAlpha = storey === camera.storey ? 1 : LOWER_OPACITY;
    const onStorey = (all: readonly FloorPolygon[]): FloorPolygon[] =>
      all.filter(({ corners }) => corners.some(isHere));
    drawPolygons(ctx, camera, onStorey(polygons), COLOUR.mesh);
    for (const patch of patches)
      drawPolygons(ctx, camera, onStorey([polygonOf(patch)]), colourOfGround(map, patch.kind));
    for (const grid of grids) if (grid.width > 0 && grid.height > 0 && isHere(grid)) drawGrid(ctx, camera, grid, map);
  }
  for (const portal of portals) drawPortal(ctx, camera, portal);
}
