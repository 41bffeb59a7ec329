import type { Overlay } from "@populace/client";
import type { Camera } from "../camera.js";
import { CanvasLayer } from "./canvas.js";
import { drawOverlays, pointsIn } from "./overlays.js";

/** A redraw is followed by a cooldown that grows with its size, during which the old picture is moved by CSS. */
const POINTS_PER_COOLDOWN_MS = 60;
const LONGEST_COOLDOWN_MS = 500;

/** The debug views' shapes, on a plan. */
export class OverlayLayer extends CanvasLayer {
  private overlays: readonly Overlay[] = [];
  private drawn = { key: "", corner: { x: 0, y: 0 }, scale: 1 };
  private isStale = false;
  private cooldownUntil = 0;

  constructor(private readonly camera: Camera) {
    super("overlays", camera, (ctx) => drawOverlays(ctx, camera, this.overlays));
  }

  update(latest: readonly Overlay[], now: number): void {
    if (latest.length !== this.overlays.length) this.cooldownUntil = 0;
    this.isStale ||= latest !== this.overlays;
    this.overlays = latest;
    if (this.isStale || (latest.length > 0 && this.drawn.key !== this.camera.key)) this.drawOrSlide(now);
  }

  private drawOrSlide(now: number): void {
    const { camera, drawn } = this;
    const { style } = this.canvas;
    if (now < this.cooldownUntil) {
      style.transform = `translate(${camera.screenX(drawn.corner.x)}px, ${camera.screenY(drawn.corner.y)}px) scale(${camera.scale / drawn.scale})`;
      return;
    }
    style.transform = "";
    this.draw();
    this.drawn = { key: camera.key, corner: camera.toWorld({ x: 0, y: 0 }), scale: camera.scale };
    this.isStale = false;
    this.cooldownUntil = now + Math.min(LONGEST_COOLDOWN_MS, pointsIn(this.overlays) / POINTS_PER_COOLDOWN_MS);
  }
}
