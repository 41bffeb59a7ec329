import {
  boundsOf,
  type Client,
  type MapState,
  type Point,
  type Point3,
  storeyAt,
  storeysOf,
  tileAt,
  type WorldEvent,
} from "@populace/client";
import { effect } from "@preact/signals";
import { selected } from "../shell/session.js";
import type { Size } from "../shell/use-size.js";
import { Appearances } from "./appearances.js";
import { CanvasLayer, type Context2D } from "./drawing/canvas.js";
import { type Caption, captionsOf, drawCaptions, labelLayoutAmong } from "./drawing/captions.js";
import { Effects } from "./drawing/effects.js";
import { drawBrackets, drawCrosshair, drawRing, drawTileOutline } from "./drawing/marks.js";
import { COLOUR } from "./drawing/palette.js";
import { playerBody } from "./input/player.js";
import { entityToShow, isFollowing, isIn3D, tool } from "./map-state.js";
import { OverlayFeed } from "./overlay-feed.js";
import { labelOf, type Sprite, Sprites } from "./sprites.js";
import { middleOf, type View, type Viewpoint } from "./view.js";
import { ViewChoice } from "./view-choice.js";

const NAME_SCALE = 8;
const SHOW_SCALE = 16;

/** The picture of one client's world: a view of it, under names, marks and effects. Each is redrawn only when it changes. */
export class Scene {
  readonly sprites: Sprites = new Sprites((proto) => this.appearances.of(proto));
  /** The pixel that the mouse is over, or `keyboard` for the middle. */
  pointer: Point | "keyboard" | undefined;
  view: View;

  private readonly appearances = new Appearances(() => {
    this.haveSpritesChanged = true;
  });
  private readonly choice: ViewChoice;
  private readonly effects: Effects;
  private readonly feed: OverlayFeed;
  private readonly entities: CanvasLayer;
  private readonly cleanUps: (() => void)[];
  private captions: readonly Caption[] = [];
  private drawnMap: MapState | undefined;
  /** The entity that the view last went to the storey of, and that storey. */
  private revealed = "";
  /** Where the camera was after the last `fit`. Until it moves, it is fitted again when the panel is resized. */
  private fitted: string | undefined;
  private isStale = true;
  private isRosterStale = true;
  private haveSpritesChanged = true;
  private frame = requestAnimationFrame(() => this.draw());

  constructor(
    private readonly container: HTMLDivElement,
    private readonly client: Client,
  ) {
    this.choice = new ViewChoice(client.mirror, this.sprites);
    this.view = this.choice.plan;
    this.effects = new Effects(this.camera, this.sprites);
    this.feed = new OverlayFeed(client);
    this.entities = new CanvasLayer("entities", this.camera, (ctx) => this.drawEntities(ctx));
    container.replaceChildren(...this.view.canvases, this.entities.canvas);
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
      () => this.choice.close(),
    ];
  }

  get camera(): Viewpoint {
    return this.view.camera;
  }

  get map(): MapState {
    return this.client.mirror.map;
  }

  /** Whether points need their heights. */
  get hasHeights(): boolean {
    const { grids, meshes = [] } = this.map;
    return meshes.length > 0 || grids.some(({ z }) => z);
  }

  /** The pixel that a tool would act on. */
  get aimedPixel(): Point | undefined {
    return this.pointer === "keyboard" ? middleOf(this.camera) : this.pointer;
  }

  /** The point of the world there. */
  get aim(): Point3 | undefined {
    return this.aimedPixel && this.view.pointAt(this.aimedPixel);
  }

  fit(): void {
    isFollowing.value = false;
    this.view.fit();
    this.fitted = this.whereabouts;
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

  resize(size: Size): void {
    const isFitted = (this.fitted ?? this.whereabouts) === this.whereabouts;
    Object.assign(this.camera, size);
    if (isFitted && !isFollowing.peek()) this.fit();
  }

  private get whereabouts(): string {
    const { centre, scale } = this.camera;
    return `${centre.x} ${centre.y} ${scale}`;
  }

  private bringIntoView(id: number | undefined): void {
    const state = this.client.mirror.entities.get(id ?? 0);
    if (!state) return;
    this.camera.zoom(Math.max(1, SHOW_SCALE / this.camera.scale));
    this.camera.centreOn(state);
    this.view.reveal(state.z);
  }

  private startOver(): void {
    this.effects.shown.clear();
    this.appearances.invalidate();
    this.isRosterStale = true;
    if (this.drawnMap && String(boundsOf(this.drawnMap)) !== String(boundsOf(this.map))) this.fit();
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
    this.haveSpritesChanged = true;
  }

  /** The new view looks where the old one did. */
  private switchTo(view: View): void {
    const { width, height, centre, scale } = this.camera;
    const wasFitted = this.fitted === this.whereabouts && !isFollowing.peek();
    this.view = view;
    this.effects.camera = this.entities.size = Object.assign(view.camera, { width, height });
    this.container.replaceChildren(...view.canvases, this.entities.canvas);
    isIn3D.value = view !== this.choice.plan;
    this.revealed = "";
    this.haveSpritesChanged = true;
    view.camera.zoom(scale / view.camera.scale);
    view.camera.centreOn(centre);
    if (wasFitted) this.fit();
  }

  /** A plan goes to the selected entity's storey whenever that changes. A level is cut open only for one that is followed. */
  private keepUpWith(sprite: Sprite | undefined): void {
    if (sprite && isFollowing.peek()) this.camera.centreOn(sprite);
    const isWatched = sprite && (isFollowing.peek() || !isIn3D.peek());
    const revealed = isWatched ? `${sprite.state.id} ${storeyAt(storeysOf(this.map), sprite.z)}` : "";
    if (isWatched && revealed !== this.revealed) this.view.reveal(sprite.z);
    this.revealed = revealed;
  }

  private draw(): void {
    this.frame = requestAnimationFrame(() => this.draw());
    const { sprites, feed } = this;
    if (this.camera.width === 0 || !this.container.offsetParent) return;
    const wanted = this.choice.current();
    if (wanted !== this.view) this.switchTo(wanted);
    const now = performance.now();
    this.drawnMap = this.map;
    this.sync();
    const haveSpritesChanged = sprites.interpolate(now) || this.haveSpritesChanged;
    this.haveSpritesChanged = false;
    this.keepUpWith(sprites.get(playerBody.peek() ?? selected.peek()));
    if (feed.update(this.camera.area, now)) {
      this.captions = captionsOf(feed.overlays, sprites);
      this.markDirty();
    }
    if (this.view.update(feed.overlays, haveSpritesChanged, now) || haveSpritesChanged) this.markDirty();
    if (!this.isStale) return;
    this.isStale = false;
    this.entities.draw();
  }

  private drawEntities(ctx: Context2D): void {
    const { camera, sprites, view, aimedPixel } = this;
    const living = view.drawSprites(ctx);
    const [chosen, own] = [selected, playerBody]
      .map((id) => sprites.get(id.peek()))
      .map((sprite) => (sprite && camera.shows(sprite, 2) ? sprite : undefined));
    const isPlacing = tool.peek() === "Paint" || tool.peek() === "Spawn";
    const hovered = aimedPixel && !isPlacing ? view.spriteAt(aimedPixel) : undefined;
    const aim = isPlacing && this.aim;
    const tile = aim && tileAt(this.map, aim);
    if (tile) drawTileOutline(ctx, camera, tile);
    if (hovered) drawRing(ctx, camera, hovered, COLOUR.dim);
    if (own) drawRing(ctx, camera, own, COLOUR.accent);
    if (chosen) drawBrackets(ctx, camera, chosen);
    if (this.pointer === "keyboard" && !own) drawCrosshair(ctx, middleOf(camera));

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
