import type { Point } from "@populace/client";
import type { Size } from "../../shell/use-size.js";
import type { Camera } from "../camera.js";

export type Context2D = CanvasRenderingContext2D;

/** One of the map's stacked canvases. Each is redrawn only when what it shows has changed. */
export class CanvasLayer {
  readonly canvas: HTMLCanvasElement = document.createElement("canvas");

  constructor(
    name: string,
    public size: Size,
    private readonly paint: (ctx: Context2D) => void,
  ) {
    this.canvas.dataset.layer = name;
  }

  draw(): void {
    const { canvas, size } = this;
    const [width, height] = [size.width, size.height].map((pixels) => Math.round(pixels * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const ctx = canvas.getContext("2d") as Context2D;
    ctx.clearRect(0, 0, width, height);
    ctx.save();
    ctx.scale(devicePixelRatio, devicePixelRatio);
    this.paint(ctx);
    ctx.restore();
  }
}

/** Runs `draw` with the origin at a point of the world, rotated by `angle`, and with a metre as the unit. */
export function drawAt(ctx: Context2D, camera: Camera, at: Point, angle: number, draw: () => void): void {
  ctx.save();
  ctx.translate(camera.screenX(at.x), camera.screenY(at.y));
  ctx.rotate(angle);
  ctx.scale(camera.scale, camera.scale);
  draw();
  ctx.restore();
}

/** Starts a path through points given as x, y, x, y…, and returns the context, for the caller to stroke or fill. */
export function path(ctx: Context2D, ...points: number[]): Context2D {
  ctx.beginPath();
  for (let at = 0; at < points.length; at += 2) ctx.lineTo(points[at], points[at + 1]);
  return ctx;
}

export function circle(ctx: Context2D, x: number, y: number, radius: number): Context2D {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  return ctx;
}
