import type { Area, Client, Overlay } from "@populace/client";
import type { Layer } from "konva/lib/Layer";
import type { Camera, Point } from "./camera.js";
import { drawOverlays, pointsIn } from "./overlays.js";
import { paintedLayer } from "./painted-layer.js";

/** After a drawing, the layer rests a millisecond for so many points, and is slid about as a picture meanwhile. */
const POINTS_A_REST_MS = 60;
const LONGEST_REST_MS = 500;
const LOOK_EVERY_MS = 120;
/** The area asked for is rounded outwards, so that a small pan needs no new drawing. */
const LOOK_STEP_METRES = 4;

export function lookArea([left, top, width, height]: Area): Area {
  const [x, y] = [left, top].map((edge) => (Math.floor(edge / LOOK_STEP_METRES) - 1) * LOOK_STEP_METRES);
  const [across, down] = [width, height].map((size) => (Math.ceil(size / LOOK_STEP_METRES) + 3) * LOOK_STEP_METRES);
  return [x, y, across, down];
}

/** The debug views' shapes, and the area that the server is asked to draw them for. */
export class OverlayLayer {
  readonly layer: Layer = paintedLayer("overlays", (pen) => drawOverlays(pen, this.camera, this.overlays));
  overlays: readonly Overlay[] = [];

  private drawn = { key: "", corner: { x: 0, y: 0 } as Point, scale: 1 };
  private isStale = false;
  private restUntil = 0;
  private looked = { area: "", at: 0 };

  constructor(private readonly camera: Camera) {}

  /** Returns whether the overlays are others than they were. */
  update(client: Client, now: number): boolean {
    const latest = [...client.overlays.values()];
    const hasChanged = latest.length !== this.overlays.length || latest.some((each, at) => each !== this.overlays[at]);
    if (latest.length !== this.overlays.length) this.restUntil = 0;
    this.overlays = latest;
    this.isStale ||= hasChanged;
    this.look(client, now);
    if (this.isStale || (latest.length > 0 && this.drawn.key !== this.camera.key)) this.draw(now);
    return hasChanged;
  }

  private draw(now: number): void {
    const { camera, drawn } = this;
    const { style } = this.layer.getNativeCanvasElement();
    if (now < this.restUntil) {
      style.transform = `translate(${camera.screenX(drawn.corner.x)}px, ${camera.screenY(drawn.corner.y)}px) scale(${camera.scale / drawn.scale})`;
      return;
    }
    style.transform = "";
    this.layer.drawScene();
    this.drawn = { key: camera.key, corner: camera.toWorld({ x: 0, y: 0 }), scale: camera.scale };
    this.isStale = false;
    this.restUntil = now + Math.min(LONGEST_REST_MS, pointsIn(this.overlays) / POINTS_A_REST_MS);
  }

  private look(client: Client, now: number): void {
    const area = lookArea(this.camera.area);
    if (String(area) === this.looked.area || now < this.looked.at + LOOK_EVERY_MS) return;
    this.looked = { area: String(area), at: now };
    client.setLook(area);
  }
}
