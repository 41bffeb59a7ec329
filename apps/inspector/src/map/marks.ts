import type { Camera, Point } from "./camera.js";
import type { Figure } from "./figures.js";
import { angleOf, centreOf, drawAt, type Tile } from "./grids.js";
import { INK, TAU } from "./palette.js";

const reachOf = (camera: Camera, { state }: Figure): number => Math.max(5, (state.radius || 0.45) * camera.scale) + 5;

/** Four corners round the selected entity. */
export function drawBrackets(pen: CanvasRenderingContext2D, camera: Camera, figure: Figure): void {
  const [x, y, reach] = [camera.screenX(figure.x), camera.screenY(figure.y), reachOf(camera, figure)];
  pen.strokeStyle = "#fff";
  pen.lineWidth = 2;
  pen.beginPath();
  for (const dx of [-reach, reach]) {
    for (const dy of [-reach, reach]) {
      pen.moveTo(x + dx / 2, y + dy);
      pen.lineTo(x + dx, y + dy);
      pen.lineTo(x + dx, y + dy / 2);
    }
  }
  pen.stroke();
}

export function drawRing(pen: CanvasRenderingContext2D, camera: Camera, figure: Figure, ink: string): void {
  pen.strokeStyle = ink;
  pen.lineWidth = 1.5;
  pen.beginPath();
  pen.arc(camera.screenX(figure.x), camera.screenY(figure.y), reachOf(camera, figure), 0, TAU);
  pen.stroke();
}

export function drawTileOutline(pen: CanvasRenderingContext2D, camera: Camera, tile: Tile): void {
  drawAt(pen, camera, centreOf(tile), angleOf(tile.grid), () => {
    pen.strokeStyle = INK.accent;
    pen.lineWidth = 2 / camera.scale;
    pen.strokeRect(-0.5, -0.5, 1, 1);
  });
}

/** Where the keyboard points. */
export function drawCrosshair(pen: CanvasRenderingContext2D, { x, y }: Point): void {
  pen.fillStyle = INK.accent;
  for (const from of [-14, 5]) {
    pen.fillRect(x + from, y - 1, 9, 2);
    pen.fillRect(x - 1, y + from, 2, 9);
  }
}
