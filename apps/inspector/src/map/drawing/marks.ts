import { angleOf, centreOf, type Point, type Tile } from "@populace/client";
import type { Camera } from "../camera.js";
import type { Sprite } from "../sprites.js";
import { type Context2D, circle, drawAt, path } from "./canvas.js";
import { COLOUR } from "./palette.js";

const reachOf = (camera: Camera, { state }: Sprite): number => Math.max(5, (state.radius || 0.45) * camera.scale) + 5;

/** Four corners round the selected entity. */
export function drawBrackets(ctx: Context2D, camera: Camera, sprite: Sprite): void {
  const [x, y, reach] = [camera.screenX(sprite.x), camera.screenY(sprite.y), reachOf(camera, sprite)];
  ctx.strokeStyle = "#fff";
  ctx.lineWidth = 2;
  for (const dx of [-reach, reach]) {
    for (const dy of [-reach, reach]) path(ctx, x + dx / 2, y + dy, x + dx, y + dy, x + dx, y + dy / 2).stroke();
  }
}

export function drawRing(ctx: Context2D, camera: Camera, sprite: Sprite, colour: string): void {
  ctx.strokeStyle = colour;
  ctx.lineWidth = 1.5;
  circle(ctx, ...camera.toScreen(sprite), reachOf(camera, sprite)).stroke();
}

export function drawTileOutline(ctx: Context2D, camera: Camera, tile: Tile): void {
  drawAt(ctx, camera, centreOf(tile), angleOf(tile.grid), () => {
    ctx.strokeStyle = COLOUR.accent;
    ctx.lineWidth = 2 / camera.scale;
    ctx.strokeRect(-0.5, -0.5, 1, 1);
  });
}

/** Where the keyboard points. */
export function drawCrosshair(ctx: Context2D, { x, y }: Point): void {
  ctx.fillStyle = COLOUR.accent;
  for (const from of [-14, 5]) {
    ctx.fillRect(x + from, y - 1, 9, 2);
    ctx.fillRect(x - 1, y + from, 2, 9);
  }
}
