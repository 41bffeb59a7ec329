import { angleOf, centreOf, groundOf, type MapState, type Tile, tileAt } from "@populace/client";
import type { Fixture } from "../appearances.js";
import type { Camera } from "../camera.js";
import type { Sprite } from "../sprites.js";
import { type Context2D, drawAt } from "./canvas.js";
import { COLOUR } from "./palette.js";

export const PLAIN_FIXTURE: Fixture = { shape: [0, 0, 1, 1], size: null, door: false, opaque: false, low: true };
export const OPEN = "/";
const DETAIL_SCALE = 5;

export function colourOfFixture({ door, opaque, low }: Fixture): string {
  if (low) return COLOUR.furniture;
  if (!opaque) return COLOUR.glass;
  return door ? COLOUR.door : COLOUR.wallEdge;
}

/** On a mesh a fixture is a box about its own position. This gives that as a part of a tile would be. */
export function shapeOnMesh({ shape, size }: Fixture): Fixture["shape"] {
  const [width, depth] = size ?? [shape[2], shape[3]];
  return [0.5 - width / 2, 0.5 - depth / 2, width, depth];
}

export const turnOf = ({ state }: Sprite): number => state.solid?.turn ?? state.facing;

/** Whether the wall around a tile runs down its grid, rather than across. */
function runsDown({ grid, column, row }: Tile): boolean {
  const wall = (x: number, y: number): number => Number(groundOf(grid, column + x, row + y) === "#");
  return wall(0, -1) + wall(0, 1) > wall(-1, 0) + wall(1, 0);
}

/** An open door is its two leaves, drawn back to the jambs. */
function drawDoor(ctx: Context2D, [x, y, width, height]: Fixture["shape"], isOpen: boolean): void {
  const leaf = isOpen ? 0.14 : 0.48;
  const [across, down] = width >= height ? [width * leaf, height] : [width, height * leaf];
  ctx.fillRect(x, y, across, down);
  ctx.fillRect(x + width - across, y + height - down, across, down);
}

export function drawFixture(ctx: Context2D, camera: Camera, map: MapState, sprite: Sprite): void {
  const fixture = sprite.appearance.fixture ?? PLAIN_FIXTURE;
  const isOpen = sprite.state.glyph === OPEN;
  const { scale } = camera;
  ctx.fillStyle = ctx.strokeStyle = colourOfFixture(fixture);
  if (scale < DETAIL_SCALE) {
    if (!isOpen) ctx.fillRect(camera.screenX(sprite.x - 0.5), camera.screenY(sprite.y - 0.5), scale, scale);
    return;
  }
  const tile = tileAt(map, sprite);
  drawAt(ctx, camera, tile ? centreOf(tile) : sprite, tile ? angleOf(tile.grid) : turnOf(sprite), () => {
    const shape = tile ? fixture.shape : shapeOnMesh(fixture);
    const [x, y, width, height] = shape;
    ctx.translate(-0.5, -0.5);
    if (fixture.door) {
      const slab: Fixture["shape"] = tile && runsDown(tile) ? [0.25, 0, 0.5, 1] : [0, 0.25, 1, 0.5];
      drawDoor(ctx, width === 1 && height === 1 ? slab : shape, isOpen);
      return;
    }
    const inset = fixture.low ? 0.08 : 0.03;
    ctx.lineWidth = 1 / scale;
    ctx.beginPath();
    ctx.rect(x + inset, y + inset, width - 2 * inset, height - 2 * inset);
    if (!fixture.low && !fixture.opaque) {
      ctx.moveTo(x + 0.25 * width, y + 0.75 * height);
      ctx.lineTo(x + 0.75 * width, y + 0.25 * height);
    }
    ctx.stroke();
    ctx.globalAlpha = fixture.low || fixture.opaque ? 0.6 : 0.2;
    ctx.fill();
  });
  // A special door shows its glyph: L for locked, A for an airlock.
  if (fixture.door && fixture.opaque && !isOpen && sprite.state.glyph !== "+" && scale >= 12) {
    const [x, y] = camera.toScreen(sprite);
    ctx.fillRect(x - 0.32 * scale, y - 0.32 * scale, 0.64 * scale, 0.64 * scale);
    ctx.fillStyle = COLOUR.ground;
    ctx.fillText(sprite.state.glyph, x, y + 1);
  }
}
