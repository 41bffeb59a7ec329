import { asIs, Component, type Entity, Transforms, Vitals } from "@populace/core";
import type { Barrier } from "../barrier.js";
import { chunkAt, type Grid, OBSTRUCTED, tileAt, tileUnder, worldX, worldY } from "./grid.js";
import { type Rectangle, WHOLE_TILE } from "./rectangle.js";
import { Terrain } from "./terrain.js";

export interface DoorOptions {
  readonly locked: boolean;
  readonly access: readonly string[];
  readonly pryTime: number;
}

/** Entities anchored to a tile: doors, windows, tables. Each coming, going, opening or shutting dirties its chunk. */
export class Fixtures extends Component {
  readonly savedAs = "fixtures";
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

  private readonly terrain = this.writes(Terrain);
  private readonly transforms = this.writes(Transforms);
  private readonly vitals = this.reads(Vitals);

  /** Anchors an entity to the tile that it stands on. If it has health, it can be smashed. */
  anchor(entity: Entity, shape: Rectangle, opaque: boolean, climbTime: number): void {
    this.add(entity);
    this.shape[entity] = shape;
    this.opaque[entity] = +opaque;
    this.change(entity, { climbTime });
    this.markLayout(entity);
    const grid = this.gridOf(entity);
    if (!grid) return;
    const x = this.tileX[entity] + (shape.left + shape.right) / 2;
    const y = this.tileY[entity] + (shape.top + shape.bottom) / 2;
    this.transforms.x[entity] = worldX(grid, x, y);
    this.transforms.y[entity] = worldY(grid, x, y);
  }

  makeDoor(entity: Entity, { locked, access, pryTime }: DoorOptions): void {
    this.change(entity, { door: "shut", locked, access, pryTime });
    this.markLayout(entity);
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

  change(entity: Entity, change: Partial<Barrier>): void {
    this.barrier[entity] = { ...this.barrier[entity], ...change };
    this.refreshTile(entity);
  }

  gridOf(entity: Entity): Grid | undefined {
    return this.terrain.grids[this.transforms.grid[entity]];
  }

  protected override added(entity: Entity): void {
    const health = this.vitals.maxHealth[entity];
    this.shape[entity] = WHOLE_TILE;
    this.barrier[entity] = { door: "none", locked: false, access: [], pryTime: 0, climbTime: 0, health };
    const grid = this.gridOf(entity);
    if (!grid) return;
    const { x, y } = this.transforms;
    [this.tileX[entity], this.tileY[entity]] = tileUnder(grid, x[entity], y[entity]);
    this.refreshTile(entity);
    this.markLayout(entity);
  }

  protected override removed(entity: Entity): void {
    this.refreshTile(entity);
    this.markLayout(entity);
  }

  override restored(): void {
    for (const entity of this.members()) {
      this.refreshTile(entity);
      this.markLayout(entity);
    }
  }

  private markLayout(entity: Entity): void {
    const grid = this.gridOf(entity);
    if (grid) this.terrain.markLayout(grid, this.tileX[entity], this.tileY[entity]);
  }

  private refreshTile(entity: Entity): void {
    const grid = this.gridOf(entity);
    if (!grid) return;
    const { terrain, world } = this;
    const tile = tileAt(grid, this.tileX[entity], this.tileY[entity]);
    const here = terrain.anchoredAt(grid, tile).filter((other) => other !== entity);
    if (this.has[entity]) here.push(entity);
    here.sort((a, b) => world.serial[a] - world.serial[b]);
    terrain.setAnchored(grid, tile, here);
    grid.live[tile] = (grid.live[tile] & ~OBSTRUCTED) | (here.some((other) => this.isSolid(other)) ? OBSTRUCTED : 0);
    if (this.has[entity] && this.isSolid(entity)) terrain.solidRevision++;
    terrain.markDirty(grid, chunkAt(grid, this.tileX[entity], this.tileY[entity]));
  }
}
