import { gridToWorld, type Point, type Tile } from "@populace/client";
import type { Sprite } from "../sprites.js";
import type { Viewpoint } from "../view.js";
import { type Context2D, circle, path } from "./canvas.js";
import { COLOUR } from "./palette.js";

const reachOf = (camera: Viewpoint, sprite: Sprite): number =>
  Math.max(5, (sprite.state.radius || 0.45) * camera.scaleAt(sprite)) + 5;

/** Four corners round the selected entity. */
export function drawBrackets(ctx: Context2D, camera: Viewpoint, sprite: Sprite): void {
  const [x, y, reach] = [...camera.toScreen(sprite), reachOf(camera, sprite)];
  ctx.strokeStyle = "#fff";
  ctx.lineWidth = 2;
  for (const dx of [-reach, reach]) {
    for (const dy of [-reach, reach]) path(ctx, x + dx / 2, y + dy, x + dx, y + dy, x + dx, y + dy / 2).stroke();
  }
}

export function drawRing(ctx: Context2D, camera: Viewpoint, sprite: Sprite, colour: string): void {
  ctx.strokeStyle = colour;
  ctx.lineWidth = 1.5;
  circle(ctx, ...camera.toScreen(sprite), reachOf(camera, sprite)).stroke();
}

export function drawTileOutline(ctx: Context2D, camera: Viewpoint, { grid, column, row }: Tile): void {
  const corner = (across: number, down: number): number[] =>
    camera.toScreen({ ...gridToWorld(grid, { x: column + across, y: row + down }), z: grid.z ?? 0 });
  ctx.strokeStyle = COLOUR.accent;
  ctx.lineWidth = 2;
  path(ctx, ...corner(0, 0), ...corner(1, 0), ...corner(1, 1), ...corner(0, 1)).closePath();
  ctx.stroke();
}

/** Where the keyboard points. */
export function drawCrosshair(ctx: Context2D, { x, y }: Point): void {
  ctx.fillStyle = COLOUR.accent;
  for (const from of [-14, 5]) {
    ctx.fillRect(x + from, y - 1, 9, 2);
    ctx.fillRect(x - 1, y + from, 2, 9);
  }
}
