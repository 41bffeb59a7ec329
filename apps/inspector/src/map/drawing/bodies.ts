import type { MapState } from "@populace/client";
import type { Camera } from "../camera.js";
import { isBody, type Sprite } from "../sprites.js";
import type { Viewpoint } from "../view.js";
import { type Context2D, circle, path } from "./canvas.js";
import { drawFixture } from "./fixtures.js";
import { COLOUR, FONT_FAMILY } from "./palette.js";
import { drawMark } from "./tones.js";

/** Under this scale a body is a square speck, which is several times cheaper than any curve. */
const SPECK_SCALE = 6;
/** Under this scale, or in a greater crowd, it is a dart. */
const DISC_SCALE = 10;
const MAX_DISCS = 600;
const GLYPH_SCALE = 15;

/** Draws items and markers as diamonds, and the dead as crosses. */
function drawFloorItem(ctx: Context2D, camera: Camera, { state, appearance, ...at }: Sprite): void {
  const [x, y] = camera.toScreen(at);
  if (state.life === "dead") {
    const radius = Math.max(2.5, state.radius * camera.scale);
    ctx.strokeStyle = appearance.colour;
    ctx.lineWidth = Math.max(1, radius / 3);
    ctx.globalAlpha = 0.6;
    drawMark(ctx, "cross", x, y, 0.7 * radius);
    ctx.globalAlpha = 1;
    return;
  }
  const reach = Math.max(2, 0.3 * camera.scale);
  ctx.fillStyle = appearance.item ? COLOUR.item : COLOUR.dim;
  path(ctx, x - reach, y, x, y - reach, x + reach, y, x, y + reach).fill();
  if (camera.scale < 2 * GLYPH_SCALE) return;
  ctx.fillStyle = COLOUR.ground;
  ctx.fillText(state.glyph, x, y + 1, reach);
}

function drawDart(ctx: Context2D, x: number, y: number, radius: number, facing: number): void {
  const [dx, dy] = [radius * Math.cos(facing), radius * Math.sin(facing)];
  path(ctx, x + 1.5 * dx, y + 1.5 * dy, x - dx - dy, y - dy + dx, x - dx + dy, y - dy - dx).fill();
}

/** Draws a disc with a nose. A critical body is hollow, and an airborne one has a shadow. */
function drawDisc(ctx: Context2D, camera: Camera, sprite: Sprite): void {
  const { state, appearance, facing } = sprite;
  const [x, y] = camera.toScreen(sprite);
  const radius = Math.max(4, state.radius * camera.scale);
  if (state.altitude > 0) {
    ctx.fillStyle = COLOUR.plate;
    circle(ctx, x, y + Math.min(1, state.altitude / 2) * camera.scale, radius).fill();
  }
  const isDown = state.life === "critical";
  ctx.fillStyle = isDown ? COLOUR.ground : appearance.colour;
  ctx.strokeStyle = isDown ? appearance.colour : COLOUR.ground;
  ctx.lineWidth = 1.5;
  ctx.beginPath();
  ctx.arc(x, y, radius, facing + 0.85, facing - 0.85);
  ctx.lineTo(x + 1.6 * radius * Math.cos(facing), y + 1.6 * radius * Math.sin(facing));
  ctx.closePath();
  ctx.stroke();
  ctx.fill();
  if (camera.scale < GLYPH_SCALE) return;
  ctx.fillStyle = isDown ? appearance.colour : COLOUR.ground;
  ctx.fillText(state.glyph, x, y + 1);
}

/** Draws a health bar, for a body that is hurt. */
export function drawHealth(ctx: Context2D, camera: Viewpoint, sprite: Sprite): void {
  const { state, appearance } = sprite;
  if (!state.health || !appearance.maxHealth || state.health >= appearance.maxHealth) return;
  const share = state.health / appearance.maxHealth;
  const scale = camera.scaleAt(sprite);
  const width = Math.max(10, 0.9 * scale);
  const [across, down] = camera.toScreen(sprite);
  const [x, y] = [across - width / 2, down - (state.radius || 0.4) * scale - 8];
  ctx.fillStyle = COLOUR.plate;
  ctx.fillRect(x - 1, y - 1, width + 2, 5);
  ctx.fillStyle = share > 0.6 ? COLOUR.good : share > 0.3 ? COLOUR.warn : COLOUR.bad;
  ctx.fillRect(x, y, width * share, 3);
}

/** Draws the entities in view, and returns the living bodies among them. */
export function drawSprites(ctx: Context2D, camera: Camera, map: MapState, sprites: readonly Sprite[]): Sprite[] {
  const { scale } = camera;
  ctx.font = `600 ${Math.max(8, Math.round(0.46 * scale))}px ${FONT_FAMILY}`;
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  const seen = sprites.filter((sprite) => camera.shows(sprite, 1 + sprite.state.radius));
  const living: Sprite[] = [];
  for (const sprite of seen) if (sprite.state.anchored) drawFixture(ctx, camera, map, sprite);
  for (const sprite of seen) {
    if (isBody(sprite) && sprite.state.life !== "dead") living.push(sprite);
    else if (!sprite.state.anchored) drawFloorItem(ctx, camera, sprite);
  }
  if (scale >= DISC_SCALE && living.length <= MAX_DISCS) {
    for (const sprite of living) drawDisc(ctx, camera, sprite);
  } else {
    let colour = "";
    for (const { x, y, facing, state, appearance } of living) {
      if (colour !== appearance.colour) ctx.fillStyle = colour = appearance.colour;
      const radius = state.radius * scale;
      const half = Math.max(1.25, radius);
      if (scale >= SPECK_SCALE) drawDart(ctx, camera.screenX(x), camera.screenY(y), Math.max(3, radius), facing);
      else ctx.fillRect(camera.screenX(x) - half, camera.screenY(y) - half, 2 * half, 2 * half);
    }
  }
  if (scale >= SPECK_SCALE) for (const sprite of seen) drawHealth(ctx, camera, sprite);
  return living;
}
