import { boundsOf, type Client, type MapState, type Point, tileAt, type WorldEvent } from "@populace/client";
import { effect } from "@preact/signals";
import { selected } from "../shell/session.js";
import type { Size } from "../shell/use-size.js";
import { Appearances } from "./appearances.js";
import { Camera } from "./camera.js";
import { drawSprites } from "./drawing/bodies.js";
import { CanvasLayer, type Context2D } from "./drawing/canvas.js";
import { type Caption, captionsOf, drawCaptions, labelLayoutAmong } from "./drawing/captions.js";
import { Effects } from "./drawing/effects.js";
import { drawGround } from "./drawing/ground.js";
import { drawBrackets, drawCrosshair, drawRing, drawTileOutline } from "./drawing/marks.js";
import { OverlayLayer } from "./drawing/overlay-layer.js";
import { COLOUR } from "./drawing/palette.js";
import { playerBody } from "./input/player.js";
import { entityToShow, isFollowing, tool } from "./map-state.js";
import { labelOf, type Sprite, Sprites } from "./sprites.js";

const NAME_SCALE = 8;
const SHOW_SCALE = 16;
const PICK_PX = 5;

/** The picture of one client's world: the ground, the overlays and the entities, each redrawn only when it changes. */
export class Scene {
  readonly camera: Camera = new Camera();
  readonly sprites: Sprites = new Sprites((proto) => this.appearances.of(proto));
  /** The pixel that the mouse is over, or `keyboard` for the middle. */
  pointer: Point | "keyboard" | undefined;

  private readonly appearances = new Appearances(() => this.markDirty());
  private readonly effects = new Effects(this.camera, this.sprites);
  private readonly overlays = new OverlayLayer(this.camera);
  private readonly ground = new CanvasLayer("ground", this.camera, (ctx) => drawGround(ctx, this.camera, this.map));
  private readonly entities = new CanvasLayer("entities", this.camera, (ctx) => this.drawEntities(ctx));
  private readonly cleanUps: (() => void)[];
  private captions: readonly Caption[] = [];
  private drawn: { readonly key: string; readonly map?: MapState } = { key: "" };
  /** The camera's key after the last `fit`. Until the camera moves, it is fitted again when the panel is resized. */
  private fitted: string | undefined;
  private isStale = true;
  private isRosterStale = true;
  private frame = requestAnimationFrame(() => this.draw());

  constructor(
    private readonly container: HTMLDivElement,
    private readonly client: Client,
  ) {
    container.replaceChildren(this.ground.canvas, this.overlays.canvas, this.entities.canvas);
    this.cleanUps = [
      client.on("delta", ({ added, removed }) => {
        this.isRosterStale ||= Boolean(added || removed);
        this.sprites.onDelta(performance.now());
      }),
      client.on("snapshot", () => this.startOver()),
      client.on("event", (event) => this.onEvent(event)),
      effect(() => {
        void [selected.value, tool.value, playerBody.value];
        this.markDirty();
      }),
      entityToShow.subscribe((entity) => this.bringIntoView(entity?.id)),
    ];
  }

  get map(): MapState {
    return this.client.mirror.map;
  }

  /** The point of the world that a tool would act on. */
  get aim(): Point | undefined {
    return this.pointer && this.camera.toWorld(this.pointer === "keyboard" ? this.camera.middle : this.pointer);
  }

  spriteAt(point: Point, admits?: (sprite: Sprite) => boolean): Sprite | undefined {
    return this.sprites.at(point, PICK_PX / this.camera.scale, admits);
  }

  fit(): void {
    isFollowing.value = false;
    this.camera.fit(boundsOf(this.map));
    this.fitted = this.camera.key;
  }

  /** Marks the entity layer for redrawing. */
  markDirty(): void {
    this.isStale = true;
  }

  /** Listens to the map's element until the scene is closed. */
  listen<K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => void): void {
    this.container.addEventListener(type, listener, { passive: false });
    this.cleanUps.push(() => this.container.removeEventListener(type, listener));
  }

  close(): void {
    cancelAnimationFrame(this.frame);
    for (const end of this.cleanUps) end();
  }

  private bringIntoView(id: number | undefined): void {
    const state = this.client.mirror.entities.get(id ?? 0);
    if (!state) return;
    this.camera.scale = Math.max(this.camera.scale, SHOW_SCALE);
    this.camera.centreOn(state);
  }

  resize(size: Size): void {
    const isFitted = (this.fitted ?? this.camera.key) === this.camera.key;
    Object.assign(this.camera, size);
    if (isFitted && !isFollowing.peek()) this.fit();
  }

  private startOver(): void {
    this.effects.shown.clear();
    this.appearances.invalidate();
    this.isRosterStale = true;
    if (this.drawn.map && String(boundsOf(this.drawn.map)) !== String(boundsOf(this.map))) this.fit();
  }

  private onEvent(event: WorldEvent): void {
    if (event.type === "reloaded") {
      this.appearances.invalidate();
      this.isRosterStale = true;
    }
    if (event.entity !== null && !this.sprites.get(event.entity)) this.sync();
    this.effects.add(event);
  }

  private sync(): void {
    if (!this.isRosterStale) return;
    this.isRosterStale = false;
    this.sprites.sync(this.client.mirror.entities);
    this.markDirty();
  }

  private draw(): void {
    this.frame = requestAnimationFrame(() => this.draw());
    const { camera, sprites, map } = this;
    if (camera.width === 0 || !this.container.offsetParent) return;
    const now = performance.now();
    this.sync();
    if (sprites.interpolate(now)) this.markDirty();
    const followed = isFollowing.peek() && sprites.get(playerBody.peek() ?? selected.peek());
    if (followed) camera.centreOn(followed);
    if (camera.key !== this.drawn.key || map !== this.drawn.map) {
      this.drawn = { key: camera.key, map };
      this.ground.draw();
      this.markDirty();
    }
    if (this.overlays.update(this.client, now)) {
      this.captions = captionsOf(this.overlays.overlays, sprites);
      this.markDirty();
    }
    if (!this.isStale) return;
    this.isStale = false;
    this.entities.draw();
  }

  private drawEntities(ctx: Context2D): void {
    const { camera, sprites, aim } = this;
    const living = drawSprites(ctx, camera, this.map, sprites.all);
    const [chosen, own] = [sprites.get(selected.peek()), sprites.get(playerBody.peek())];
    const isPlacing = tool.peek() === "Paint" || tool.peek() === "Spawn";
    const hovered = aim && !isPlacing ? this.spriteAt(aim) : undefined;
    const tile = aim && isPlacing && tileAt(this.map, aim);
    if (tile) drawTileOutline(ctx, camera, tile);
    if (hovered) drawRing(ctx, camera, hovered, COLOUR.dim);
    if (own) drawRing(ctx, camera, own, COLOUR.accent);
    if (chosen) drawBrackets(ctx, camera, chosen);
    if (this.pointer === "keyboard" && !own) drawCrosshair(ctx, camera.middle);

    const marked = new Set([own, chosen, hovered].filter((sprite) => sprite !== undefined));
    const named = camera.scale < NAME_SCALE ? [] : living.filter((sprite) => sprite.state.name && !marked.has(sprite));
    const nameOf = (at: Sprite): Caption => ({ at, text: at === own ? "you" : labelOf(at.state) });
    const ofChosen = chosen ? this.captions.filter(({ at }) => at === chosen) : [];
    const others = ofChosen.length > 0 ? this.captions.filter(({ at }) => at !== chosen) : this.captions;
    const needed = [...[...marked].map(nameOf), ...ofChosen].map((caption) => ({ ...caption, isNeeded: true }));
    const labels = labelLayoutAmong(living, camera);
    drawCaptions(ctx, camera, needed, labels);
    this.effects.draw(ctx, this.client.mirror, labels);
    drawCaptions(ctx, camera, [...named.map(nameOf), ...others], labels);
  }
}
