import {
  boundsOf,
  type MapState,
  type Mirror,
  type Overlay,
  type Point,
  type Point3,
  storeyAt,
  storeyBeyond,
  storeysOf,
  tileAt,
} from "@populace/client";
import { Camera } from "./camera.js";
import { drawSprites } from "./drawing/bodies.js";
import { CanvasLayer, type Context2D } from "./drawing/canvas.js";
import { drawGround } from "./drawing/ground.js";
import { OverlayLayer } from "./drawing/overlay-layer.js";
import { floorNear } from "./floors.js";
import { storey } from "./map-state.js";
import type { Sprite, Sprites } from "./sprites.js";
import { PICK_PX, type View } from "./view.js";

/** One storey, from above. */
export class PlanView implements View {
  readonly camera: Camera = new Camera();

  private readonly ground = new CanvasLayer("ground", this.camera, (ctx) =>
    drawGround(ctx, this.camera, this.mirror.map),
  );
  private readonly overlays = new OverlayLayer(this.camera);
  private drawn: { readonly key: string; readonly map?: MapState } = { key: "" };

  constructor(
    private readonly mirror: Mirror,
    private readonly sprites: Sprites,
  ) {}

  get canvases(): HTMLCanvasElement[] {
    return [this.ground.canvas, this.overlays.canvas];
  }

  fit(): void {
    this.camera.fit(boundsOf(this.mirror.map));
  }

  reveal(z: number): void {
    storey.value = storeyAt(storeysOf(this.mirror.map), z);
  }

  climb(steps: number): void {
    storey.value = storeyBeyond(storeysOf(this.mirror.map), storey.peek(), steps);
  }

  pointAt(pixel: Point): Point3 {
    const { camera } = this;
    const { map } = this.mirror;
    const point = { ...camera.toWorld(pixel), z: camera.storey };
    const grid = tileAt(map, point)?.grid;
    return grid ? { ...point, z: grid.z ?? 0 } : (floorNear(map, point, (z) => camera.isOnStorey(z)) ?? point);
  }

  spriteAt(pixel: Point, admits?: (sprite: Sprite) => boolean): Sprite | undefined {
    const { camera } = this;
    const isAdmitted = (sprite: Sprite): boolean => camera.isOnStorey(sprite.z) && (admits?.(sprite) ?? true);
    return this.sprites.at(camera.toWorld(pixel), PICK_PX / camera.scale, isAdmitted);
  }

  update(overlays: readonly Overlay[], _haveSpritesChanged: boolean, now: number): boolean {
    const { camera } = this;
    const { map } = this.mirror;
    camera.storeys = storeysOf(map);
    camera.storey = storeyAt(camera.storeys, storey.peek());
    this.overlays.update(overlays, now);
    if (camera.key === this.drawn.key && map === this.drawn.map) return false;
    this.drawn = { key: camera.key, map };
    this.ground.draw();
    return true;
  }

  drawSprites(ctx: Context2D): Sprite[] {
    return drawSprites(ctx, this.camera, this.mirror.map, this.sprites.all);
  }

  close(): void {}
}
