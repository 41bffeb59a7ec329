import { asIs, Component, type Entity, type Place, Transforms, Vitals } from "@populace/core";
import type { Barrier } from "../barrier.js";
import { Surfaces } from "../surfaces.js";
import { crumbsOf } from "./covered-crumbs.js";
import { contains, type Grid, OBSTRUCTED, placeOn, tileAt, tileUnder, worldX, worldY } from "./grid.js";
import { type Rectangle, WHOLE_TILE } from "./rectangle.js";
import { Terrain } from "./terrain.js";

const NOTHING: readonly Entity[] = [];

/** Entities anchored to a tile, or to a point of a mesh: doors, windows, tables. Each coming, going, opening or shutting dirties its chunk. */
export class Fixtures extends Component {
  readonly savedAs = "fixtures";
  private readonly terrain = this.writes(Terrain);
  private readonly surfaces = this.writes(Surfaces);
  private readonly transforms = this.writes(Transforms);
  private readonly vitals = this.reads(Vitals);

  readonly tileX: Int32Array = this.integers("tileX");
  readonly tileY: Int32Array = this.integers("tileY");
  readonly opaque: Uint8Array = this.bytes("opaque");
  /** 1 for what stops short of the ceiling. */
  readonly openTop: Uint8Array = this.bytes("openTop");
  /** 1 for what is waist-high: shots pass over it, and the crouched hide behind it. */
  readonly low: Uint8Array = this.bytes("low");
  /** How far the sound of breaking or prying it carries. */
  readonly loudness: Float64Array = this.floats("loudness");
  /** The part of its tile that each fills, in whole breadcrumbs, so that searches and collision see one shape. */
  readonly shape = this.objects("shape", asIs<Rectangle>()) as Rectangle[];
  readonly barrier = this.objects("barrier", asIs<Barrier>()) as Barrier[];

  /** On a mesh: its width and depth, if they are not those of its shape, and the way that it faced when it was anchored. */
  readonly size = this.objects("size", asIs<readonly [number, number]>());
  readonly turn: Float64Array = this.floats("turn");
  /** Hears of each change to a fixture that is on no grid. */
  offGrid: ((entity: Entity, isThere: boolean, isMoved: boolean) => void) | undefined;

  /** By grid, then by tile: the entities anchored there, in serial order. */
  private readonly anchored: Map<number, readonly Entity[]>[] = [];

  anchoredAt(grid: Grid, tile: number): readonly Entity[] {
    return this.anchored[grid.index]?.get(tile) ?? NOTHING;
  }

  /** As `anchoredAt`, by column and row, which may lie outside the grid. */
  on(grid: Grid, x: number, y: number): readonly Entity[] {
    return contains(grid, x, y) ? this.anchoredAt(grid, tileAt(grid, x, y)) : NOTHING;
  }

  /** The tiles that have anything anchored on them, in no fixed order. */
  anchoredTiles(grid: Grid): Iterable<number> {
    return this.anchored[grid.index]?.keys() ?? [];
  }

  /** Anchors an entity to the tile that it stands on. If it has health, it can be smashed. */
  anchor(entity: Entity, shape: Rectangle, opaque: boolean, climbTime: number): void {
    this.add(entity);
    this.shape[entity] = shape;
    this.opaque[entity] = +opaque;
    if (!this.gridOf(entity)) this.turn[entity] = this.transforms.facing[entity];
    this.change(entity, { climbTime }, true);
    const grid = this.gridOf(entity);
    if (grid) this.centre(entity, grid);
  }

  /** Anchors it to the tile that holds a place, in place of its own. */
  moveTo(entity: Entity, place: Place): void {
    const grid = this.terrain.grids[place.surface];
    this.refreshTile(entity, true, false);
    if (grid) {
      [this.tileX[entity], this.tileY[entity]] = tileUnder(grid, place);
      this.centre(entity, grid);
    } else {
      this.transforms.move(entity, place.x, place.y, place.z, place.surface);
    }
    this.refreshTile(entity, true);
  }

  sizeOf(entity: Entity): readonly [width: number, depth: number] {
    const { left, top, right, bottom } = this.shape[entity];
    return this.size[entity] ?? [right - left, bottom - top];
  }

  makeDoor(entity: Entity, { locked, access, pryTime }: Pick<Barrier, "locked" | "access" | "pryTime">): void {
    this.change(entity, { door: "shut", locked, access, pryTime }, true);
  }

  isDoor(entity: Entity): boolean {
    return this.barrier[entity].door !== "none";
  }

  /** Whether shots and blows pass over it. */
  isShotOver(entity: Entity): boolean {
    return this.low[entity] === 1 || this.barrier[entity].climbTime > 0;
  }

  isSolid(entity: Entity): boolean {
    return this.barrier[entity].door !== "open";
  }

  /** Opening, shutting and locking do not change the layout, from which rooms are found. */
  change(entity: Entity, change: Partial<Barrier>, changesLayout = false): void {
    this.barrier[entity] = { ...this.barrier[entity], ...change };
    this.refreshTile(entity, changesLayout);
  }

  private centre(entity: Entity, grid: Grid): void {
    const shape = this.shape[entity];
    const x = this.tileX[entity] + (shape.left + shape.right) / 2;
    const y = this.tileY[entity] + (shape.top + shape.bottom) / 2;
    this.transforms.move(entity, worldX(grid, x, y), worldY(grid, x, y), grid.z, grid.index);
  }

  private gridOf(entity: Entity): Grid | undefined {
    return this.terrain.grids[this.transforms.surface[entity]];
  }

  protected override added(entity: Entity): void {
    const health = this.vitals.maxHealth[entity];
    this.shape[entity] = WHOLE_TILE;
    this.barrier[entity] = { door: "none", locked: false, access: [], pryTime: 0, climbTime: 0, health };
    const grid = this.gridOf(entity);
    if (!grid) return;
    [this.tileX[entity], this.tileY[entity]] = tileUnder(grid, this.transforms.placeOf(entity));
    this.refreshTile(entity, true);
  }

  protected override removed(entity: Entity): void {
    this.refreshTile(entity, true);
  }

  override restored(): void {
    for (const entity of this.members()) if (this.gridOf(entity)) this.refreshTile(entity, true);
  }

  private refreshTile(entity: Entity, changesLayout: boolean, isThere = this.has[entity] === 1): void {
    const grid = this.gridOf(entity);
    if (!grid) {
      this.offGrid?.(entity, isThere, changesLayout);
      return;
    }
    const { terrain, world, anchored } = this;
    const [x, y] = [this.tileX[entity], this.tileY[entity]];
    const tile = tileAt(grid, x, y);
    const here = this.anchoredAt(grid, tile).filter((other) => other !== entity);
    if (isThere) here.push(entity);
    here.sort((a, b) => world.serial[a] - world.serial[b]);
    anchored[grid.index] ??= new Map();
    if (here.length > 0) anchored[grid.index].set(tile, here);
    else anchored[grid.index].delete(tile);
    let covered = 0;
    for (const other of here)
      if (this.isSolid(other)) covered |= crumbsOf(this.shape[other], this.barrier[other].climbTime > 0);
    grid.covered[tile] = covered;
    grid.live[tile] = (grid.live[tile] & ~OBSTRUCTED) | (covered === 0 ? 0 : OBSTRUCTED);
    if (isThere && this.isSolid(entity)) this.surfaces.noteSolid(placeOn(grid, x + 0.5, y + 0.5));
    terrain.markDirty(grid, x, y);
    if (changesLayout) terrain.markLayout(grid, x, y);
  }
}
