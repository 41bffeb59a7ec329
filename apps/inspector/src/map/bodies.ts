import type { MapState } from "@populace/client";
import type { Camera } from "./camera.js";
import { type Figure, isBody } from "./figures.js";
import { drawFixture } from "./fixtures.js";
import { FAMILY, INK, TAU } from "./palette.js";

/** Under this scale a body is a square speck, which is several times cheaper than any curve. */
const SPECK_SCALE = 6;
/** Under this scale, or in a greater crowd, it is a dart. */
const DISC_SCALE = 10;
const MOST_DISCS = 600;
const GLYPH_SCALE = 15;

function drawCorpse(pen: CanvasRenderingContext2D, x: number, y: number, radius: number): void {
  pen.lineWidth = Math.max(1, radius / 3);
  pen.beginPath();
  for (const arm of [0.7 * radius, -0.7 * radius]) {
    pen.moveTo(x - arm, y - 0.7 * radius);
    pen.lineTo(x + arm, y + 0.7 * radius);
  }
  pen.stroke();
}

/** All that lies on the floor: items and markers as diamonds, and the dead as crosses. */
function drawLitter(pen: CanvasRenderingContext2D, camera: Camera, { state, look, ...at }: Figure): void {
  const [x, y] = [camera.screenX(at.x), camera.screenY(at.y)];
  if (state.life === "dead") {
    pen.strokeStyle = look.ink;
    pen.globalAlpha = 0.6;
    drawCorpse(pen, x, y, Math.max(2.5, state.radius * camera.scale));
    pen.globalAlpha = 1;
    return;
  }
  const reach = Math.max(2, 0.3 * camera.scale);
  pen.fillStyle = look.item ? INK.item : INK.dim;
  pen.beginPath();
  pen.moveTo(x - reach, y);
  pen.lineTo(x, y - reach);
  pen.lineTo(x + reach, y);
  pen.lineTo(x, y + reach);
  pen.fill();
  if (camera.scale < 2 * GLYPH_SCALE) return;
  pen.fillStyle = INK.ground;
  pen.fillText(state.glyph, x, y + 1, reach);
}

function drawDart(pen: CanvasRenderingContext2D, x: number, y: number, radius: number, facing: number): void {
  const [dx, dy] = [radius * Math.cos(facing), radius * Math.sin(facing)];
  pen.beginPath();
  pen.moveTo(x + 1.5 * dx, y + 1.5 * dy);
  pen.lineTo(x - dx - dy, y - dy + dx);
  pen.lineTo(x - dx + dy, y - dy - dx);
  pen.fill();
}

/** A disc with a nose. One who is down is hollow, and one in the air has a shadow. */
function drawDisc(pen: CanvasRenderingContext2D, camera: Camera, figure: Figure): void {
  const { state, look, facing } = figure;
  const [x, y] = [camera.screenX(figure.x), camera.screenY(figure.y)];
  const radius = Math.max(4, state.radius * camera.scale);
  if (state.altitude > 0) {
    pen.fillStyle = INK.plate;
    pen.beginPath();
    pen.arc(x, y + Math.min(1, state.altitude / 2) * camera.scale, radius, 0, TAU);
    pen.fill();
  }
  const isDown = state.life === "critical";
  pen.fillStyle = isDown ? INK.ground : look.ink;
  pen.strokeStyle = isDown ? look.ink : INK.ground;
  pen.lineWidth = 1.5;
  pen.beginPath();
  pen.arc(x, y, radius, facing + 0.85, facing - 0.85);
  pen.lineTo(x + 1.6 * radius * Math.cos(facing), y + 1.6 * radius * Math.sin(facing));
  pen.closePath();
  pen.stroke();
  pen.fill();
  if (camera.scale < GLYPH_SCALE) return;
  pen.fillStyle = isDown ? look.ink : INK.ground;
  pen.fillText(state.glyph, x, y + 1);
}

/** Only the hurt have a bar. */
function drawHealth(pen: CanvasRenderingContext2D, camera: Camera, figure: Figure): void {
  const { state, look } = figure;
  if (!state.health || !look.maxHealth || state.health >= look.maxHealth) return;
  const share = state.health / look.maxHealth;
  const width = Math.max(10, 0.9 * camera.scale);
  const x = camera.screenX(figure.x) - width / 2;
  const y = camera.screenY(figure.y - (state.radius || 0.4)) - 8;
  pen.fillStyle = INK.plate;
  pen.fillRect(x - 1, y - 1, width + 2, 5);
  pen.fillStyle = share > 0.6 ? INK.good : share > 0.3 ? INK.warn : INK.bad;
  pen.fillRect(x, y, width * share, 3);
}

/** Draws the entities in view, and returns the living bodies among them. */
export function drawFigures(
  pen: CanvasRenderingContext2D,
  camera: Camera,
  map: MapState,
  figures: readonly Figure[],
): Figure[] {
  const { scale } = camera;
  pen.font = `600 ${Math.max(8, Math.round(0.46 * scale))}px ${FAMILY}`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const seen = figures.filter(({ x, y, state }) => camera.sees(x, y, 1 + state.radius));
  const living: Figure[] = [];
  for (const figure of seen) if (figure.state.anchored) drawFixture(pen, camera, map, figure);
  for (const figure of seen) {
    if (isBody(figure) && figure.state.life !== "dead") living.push(figure);
    else if (!figure.state.anchored) drawLitter(pen, camera, figure);
  }
  if (scale >= DISC_SCALE && living.length <= MOST_DISCS) {
    for (const figure of living) drawDisc(pen, camera, figure);
  } else {
    let ink = "";
    for (const { x, y, facing, state, look } of living) {
      if (ink !== look.ink) pen.fillStyle = ink = look.ink;
      const radius = state.radius * scale;
      const half = Math.max(1.25, radius);
      if (scale >= SPECK_SCALE) drawDart(pen, camera.screenX(x), camera.screenY(y), Math.max(3, radius), facing);
      else pen.fillRect(camera.screenX(x) - half, camera.screenY(y) - half, 2 * half, 2 * half);
    }
  }
  if (scale >= SPECK_SCALE) for (const figure of seen) drawHealth(pen, camera, figure);
  return living;
}
