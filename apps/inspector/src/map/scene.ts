import type { Client, MapState, WorldEvent } from "@populace/client";
import { effect } from "@preact/signals";
import { Konva } from "konva/lib/Global";
import { Stage } from "konva/lib/Stage";
import { selected } from "../shell/session.js";
import { drawFigures } from "./bodies.js";
import { Camera, type Point } from "./camera.js";
import { type Caption, captionsOf, drawCaptions, letteringAmong } from "./captions.js";
import { Effects } from "./effects.js";
import { type Figure, Figures, labelOf } from "./figures.js";
import { boundsOf, tileAt } from "./grids.js";
import { drawGround } from "./ground.js";
import { Legend } from "./legend.js";
import { isFollowing, sought, tool } from "./map-state.js";
import { drawBrackets, drawCrosshair, drawRing, drawTileOutline } from "./marks.js";
import { OverlayLayer } from "./overlay-layer.js";
import { paintedLayer } from "./painted-layer.js";
import { INK } from "./palette.js";
import { playerBody } from "./player.js";

const NAME_SCALE = 8;
const SOUGHT_SCALE = 16;
const PICK_PX = 5;

// The scene knows when each layer is stale.
Konva.autoDrawEnabled = false;

/** The picture of one client's world: the ground, the overlays and the entities, each redrawn only when it changes. */
export class Scene {
  readonly camera: Camera = new Camera();
  readonly figures: Figures = new Figures((proto) => this.legend.of(proto));
  /** The pixel that the mouse is over, or `keyboard` for the middle. */
  pointer: Point | "keyboard" | undefined;

  private readonly legend = new Legend(() => this.touch());
  private readonly effects = new Effects(this.camera, this.figures);
  private readonly overlays = new OverlayLayer(this.camera);
  private readonly ground = paintedLayer("ground", (pen) => drawGround(pen, this.camera, this.map));
  private readonly entities = paintedLayer("entities", (pen) => this.drawEntities(pen));
  private readonly stage: Stage;
  private readonly endings: (() => void)[];
  private captions: readonly Caption[] = [];
  private drawn: { readonly key: string; readonly map?: MapState } = { key: "" };
  /** The camera as `fit` left it. Until it is moved, it is fitted again when the panel changes size. */
  private fitted: string | undefined;
  private isStale = true;
  private isRosterStale = true;
  private frame = requestAnimationFrame(() => this.draw());

  constructor(
    container: HTMLDivElement,
    private readonly client: Client,
  ) {
    this.stage = new Stage({ container, width: 1, height: 1, listening: false });
    this.stage.add(this.ground, this.overlays.layer, this.entities.add(this.effects.group));
    const sizes = new ResizeObserver(() => this.resize(container.clientWidth, container.clientHeight));
    sizes.observe(container);
    this.endings = [
      () => sizes.disconnect(),
      client.on("delta", ({ added, removed }) => {
        this.isRosterStale ||= Boolean(added || removed);
        this.figures.hearDelta(performance.now());
      }),
      client.on("snapshot", () => this.startOver()),
      client.on("event", (event) => this.hear(event)),
      effect(() => {
        void [selected.value, tool.value, playerBody.value];
        this.touch();
      }),
      sought.subscribe((wish) => this.bringIntoView(wish?.id)),
    ];
  }

  get map(): MapState {
    return this.client.mirror.map;
  }

  /** The point of the world that a tool would act on. */
  get aim(): Point | undefined {
    return this.pointer && this.camera.toWorld(this.pointer === "keyboard" ? this.camera.middle : this.pointer);
  }

  figureAt(point: Point, admits?: (figure: Figure) => boolean): Figure | undefined {
    return this.figures.at(point, PICK_PX / this.camera.scale, admits);
  }

  fit(): void {
    isFollowing.value = false;
    this.camera.fit(boundsOf(this.map));
    this.fitted = this.camera.key;
  }

  /** Has the entities drawn again. */
  touch(): void {
    this.isStale = true;
  }

  close(): void {
    cancelAnimationFrame(this.frame);
    for (const end of this.endings) end();
    this.stage.destroy();
  }

  private bringIntoView(id: number | undefined): void {
    const state = this.client.mirror.entities.get(id ?? 0);
    if (!state) return;
    this.camera.scale = Math.max(this.camera.scale, SOUGHT_SCALE);
    this.camera.centreOn(state);
  }

  private resize(width: number, height: number): void {
    if (width === 0 || height === 0) return;
    const isFitted = (this.fitted ?? this.camera.key) === this.camera.key;
    Object.assign(this.camera, { width, height });
    if (isFitted && !isFollowing.peek()) this.fit();
    this.stage.size({ width, height });
  }

  private startOver(): void {
    this.effects.clear();
    this.legend.doubt();
    this.isRosterStale = true;
    if (this.drawn.map && String(boundsOf(this.drawn.map)) !== String(boundsOf(this.map))) this.fit();
  }

  private hear(event: WorldEvent): void {
    if (event.type === "reloaded") {
      this.legend.doubt();
      this.isRosterStale = true;
    }
    if (event.entity !== null && !this.figures.get(event.entity)) this.enrol();
    this.effects.hear(event);
  }

  private enrol(): void {
    if (!this.isRosterStale) return;
    this.isRosterStale = false;
    this.figures.enrol(this.client.mirror.entities);
    this.touch();
  }

  private draw(): void {
    this.frame = requestAnimationFrame(() => this.draw());
    const { camera, figures, map } = this;
    if (camera.width === 0 || !this.stage.container().offsetParent) return;
    const now = performance.now();
    this.enrol();
    if (figures.glide(now)) this.touch();
    const followed = isFollowing.peek() && figures.get(playerBody.peek() ?? selected.peek());
    if (followed) camera.centreOn(followed);
    if (camera.key !== this.drawn.key || map !== this.drawn.map) {
      this.drawn = { key: camera.key, map };
      this.ground.drawScene();
      this.touch();
    }
    if (this.overlays.update(this.client, now)) {
      this.captions = captionsOf(this.overlays.overlays, figures);
      this.touch();
    }
    if (!this.isStale) return;
    this.isStale = false;
    this.entities.drawScene();
  }

  private drawEntities(pen: CanvasRenderingContext2D): void {
    const { camera, figures, aim } = this;
    const living = drawFigures(pen, camera, this.map, figures.all);
    const [chosen, own] = [figures.get(selected.peek()), figures.get(playerBody.peek())];
    const isLaying = tool.peek() === "Paint" || tool.peek() === "Spawn";
    const hovered = aim && !isLaying ? this.figureAt(aim) : undefined;
    const tile = aim && isLaying && tileAt(this.map, aim);
    if (tile) drawTileOutline(pen, camera, tile);
    if (hovered) drawRing(pen, camera, hovered, INK.dim);
    if (own) drawRing(pen, camera, own, INK.accent);
    if (chosen) drawBrackets(pen, camera, chosen);
    if (this.pointer === "keyboard" && !own) drawCrosshair(pen, camera.middle);

    const marked = new Set([own, chosen, hovered].filter((figure) => figure !== undefined));
    const named = camera.scale < NAME_SCALE ? [] : living.filter((figure) => figure.state.name && !marked.has(figure));
    const nameOf = (at: Figure): Caption => ({ at, text: at === own ? "you" : labelOf(at.state) });
    const ofChosen = chosen ? this.captions.filter(({ at }) => at === chosen) : [];
    const others = ofChosen.length > 0 ? this.captions.filter(({ at }) => at !== chosen) : this.captions;
    const needed = [...[...marked].map(nameOf), ...ofChosen].map((caption) => ({ ...caption, isNeeded: true }));
    const room = letteringAmong(living, camera);
    drawCaptions(pen, camera, needed, room);
    // The effects are drawn next, as they come later in this layer.
    this.effects.place(this.client.mirror, room);
    drawCaptions(pen, camera, [...named.map(nameOf), ...others], room);
  }
}
