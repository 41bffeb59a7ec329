import {
  boundsOf,
  type MapState,
  type Mirror,
  type Overlay,
  type Point,
  type Point3,
  storeyAt,
  storeysOf,
} from "@populace/client";
import { Color, DirectionalLight, HemisphereLight, Plane, Raycaster, Scene, Vector3, WebGLRenderer } from "three";
import { drawHealth } from "../drawing/bodies.js";
import type { Context2D } from "../drawing/canvas.js";
import { COLOUR } from "../drawing/palette.js";
import { drawPortal } from "../drawing/portals.js";
import { floorNear, heightsOf } from "../floors.js";
import { cut } from "../map-state.js";
import { isActive, isBody, type Sprite, type Sprites } from "../sprites.js";
import { PICK_PX, type View } from "../view.js";
import { Drawings } from "./drawings.js";
import { Figures } from "./figures.js";
import { BODY_METRES, fromThree, OrbitCamera, toThree } from "./orbit-camera.js";
import { Terrain } from "./terrain.js";

/** A storey is cut this far above its floor, or else this far under the next. */
const CUT_ABOVE_METRES = 2.1;
const CUT_UNDER_METRES = 0.4;
const HEALTH_SCALE = 6;
/** A click on a wall means the floor at its foot only if it is this low. */
const LOW_METRES = 1;

/** The whole level, in three dimensions. It is drawn only when something has changed. */
export class LevelView implements View {
  readonly camera = new OrbitCamera();
  readonly canvases: HTMLCanvasElement[];

  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly terrain = new Terrain(() => this.invalidate());
  private readonly figures = new Figures();
  private readonly drawings = new Drawings();
  private drawn: { key: string; size?: string; map?: MapState; overlays?: readonly Overlay[] } = { key: "" };
  private picked: { key: string; point?: Point3 } = { key: "" };

  constructor(
    canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    private readonly mirror: Mirror,
    private readonly sprites: Sprites,
  ) {
    canvas.dataset.layer = "level";
    canvas.addEventListener("webglcontextrestored", () => this.invalidate());
    this.canvases = [canvas];
    this.renderer = new WebGLRenderer({ canvas, context });
    const sun = new DirectionalLight("#ffffff", 1.3);
    sun.position.set(0.6, 1, 0.25);
    this.scene.background = new Color(COLOUR.ground);
    this.scene.add(sun, new HemisphereLight("#ffffff", "#404858", 1.3));
    this.scene.add(this.terrain.group, this.figures.group, this.drawings.group);
  }

  fit(): void {
    this.camera.fit(boundsOf(this.mirror.map), heightsOf(this.mirror.map));
  }

  reveal(z: number): void {
    const storeys = storeysOf(this.mirror.map);
    const index = storeys.indexOf(storeyAt(storeys, z));
    cut.value = index === storeys.length - 1 ? Infinity : Math.max(this.cuts[index], z + CUT_UNDER_METRES);
  }

  climb(steps: number): void {
    const now = cut.peek();
    cut.value = steps > 0 ? (this.cuts.find((z) => z > now) ?? Infinity) : (this.cuts.findLast((z) => z < now) ?? now);
  }

  pointAt(pixel: Point): Point3 | undefined {
    const { camera } = this;
    const key = `${camera.key} ${pixel.x} ${pixel.y}`;
    if (key === this.picked.key) return this.picked.point;
    const { origin, direction } = camera.rayThrough(pixel);
    const hits = new Raycaster(origin, direction).intersectObjects(this.terrain.solids, false);
    const hit = hits.find(({ point }) => point.y <= camera.cut);
    const at = hit && fromThree(hit.point);
    const floor = at && floorNear(this.mirror.map, at, (z) => Math.abs(z - at.z) <= LOW_METRES);
    this.picked = { key, point: floor ?? at };
    return this.picked.point;
  }

  /** The nearest to the camera, with a living body preferred. Bodies show through walls, and so can be picked there. */
  spriteAt(pixel: Point, admits?: (sprite: Sprite) => boolean): Sprite | undefined {
    const { camera } = this;
    const ray = camera.rayThrough(pixel);
    const [foot, head] = [new Vector3(), new Vector3()];
    let best: Sprite | undefined;
    let least = Infinity;
    for (const sprite of this.sprites.all) {
      const { anchored, radius, altitude, life } = sprite.state;
      if (sprite.z > camera.cut) continue;
      const width = anchored ? 0.5 : Math.max(0.25, radius);
      const tall = anchored || (isBody(sprite) && life !== "dead") ? BODY_METRES : width;
      toThree(sprite, foot).y += altitude + width / 2;
      head.copy(foot).y += tall - width;
      const reach = width + PICK_PX / camera.scaleAt(sprite);
      if (ray.distanceSqToSegment(foot, head) > reach * reach) continue;
      const rank = foot.distanceTo(ray.origin) + (isActive(sprite) ? 0 : camera.placed.far);
      if (rank < least && (admits?.(sprite) ?? true)) [best, least] = [sprite, rank];
    }
    return best;
  }

  update(overlays: readonly Overlay[], haveSpritesChanged: boolean): boolean {
    const { camera, renderer, drawn } = this;
    const { map } = this.mirror;
    camera.cut = cut.peek();
    if (!haveSpritesChanged && camera.key === drawn.key && map === drawn.map && overlays === drawn.overlays)
      return false;
    const size = [camera.width, camera.height, devicePixelRatio].join();
    if (size !== drawn.size) renderer.setDrawingBufferSize(camera.width, camera.height, devicePixelRatio);
    if (map !== drawn.map) this.terrain.show(map);
    if (overlays !== drawn.overlays) this.drawings.show(overlays);
    this.figures.show(this.sprites.all, this.mirror, camera);
    // With a plane always there, moving the cut compiles no shaders.
    renderer.clippingPlanes = [
      new Plane(new Vector3(0, -1, 0), Math.min(camera.cut, camera.centre.z + camera.placed.far)),
    ];
    renderer.render(this.scene, camera.placed);
    this.drawn = { key: camera.key, size, map, overlays };
    return true;
  }

  drawSprites(ctx: Context2D): Sprite[] {
    const { camera } = this;
    for (const portal of this.mirror.map.portals) drawPortal(ctx, camera, portal);
    const seen = this.sprites.all.filter((sprite) => camera.shows(sprite, 1));
    if (camera.scale >= HEALTH_SCALE) for (const sprite of seen) drawHealth(ctx, camera, sprite);
    return seen.filter((sprite) => isBody(sprite) && sprite.state.life !== "dead");
  }

  close(): void {
    this.terrain.show({ grids: [], portals: [] });
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  /** The heights that lay each storey open. */
  private get cuts(): number[] {
    return storeysOf(this.mirror.map).map((z, at, all) =>
      Math.min(z + CUT_ABOVE_METRES, (all[at + 1] ?? Infinity) - CUT_UNDER_METRES),
    );
  }

  private invalidate(): void {
    this.drawn.key = "";
    this.picked = { key: "" };
  }
}
