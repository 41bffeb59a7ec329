import { type Client, lookArea, type Overlay } from "@populace/client";
import type { Camera } from "../camera.js";
import { CanvasLayer } from "./canvas.js";
import { drawOverlays, pointsIn } from "./overlays.js";

/** A redraw is followed by a cooldown that grows with its size, during which the old picture is moved by CSS. */
const POINTS_PER_COOLDOWN_MS = 60;
const LONGEST_COOLDOWN_MS = 500;
const LOOK_EVERY_MS = 120;

/** The debug views' shapes, and the area that the server is asked to draw them for. */
export class OverlayLayer extends CanvasLayer {
  overlays: readonly Overlay[] = [];

  private drawn = { key: "", corner: { x: 0, y: 0 }, scale: 1 };
  private isStale = false;
  private cooldownUntil = 0;
  private looked = { area: "", at: 0 };

  constructor(camera: Camera) {
    super("overlays", camera, (ctx) => drawOverlays(ctx, camera, this.overlays));
  }

  /** Returns whether the overlays have changed. */
  update(client: Client, now: number): boolean {
    const latest = [...client.overlays.values()];
    const hasChanged = latest.length !== this.overlays.length || latest.some((each, at) => each !== this.overlays[at]);
    if (latest.length !== this.overlays.length) this.cooldownUntil = 0;
    this.overlays = latest;
    this.isStale ||= hasChanged;
    this.look(client, now);
    if (this.isStale || (latest.length > 0 && this.drawn.key !== this.camera.key)) this.drawOrSlide(now);
    return hasChanged;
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

  private look(client: Client, now: number): void {
    const area = lookArea(this.camera.area);
    if (String(area) === this.looked.area || now < this.looked.at + LOOK_EVERY_MS) return;
    this.looked = { area: String(area), at: now };
    client.setLook(area);
  }
}
