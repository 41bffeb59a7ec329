import { type Entity, Store } from "@populace/core";
import {
  chunkAt,
  contains,
  createGrid,
  GROUND_BITS,
  type Grid,
  type GridPlacement,
  Ground,
  localX,
  localY,
  tileAt,
} from "./grid.js";

const NOTHING: readonly Entity[] = [];

/** By `Ground`: the tile characters `.`, `#` and `~`. */
const GROUND_CODES = Array.from(".#~", (character) => character.charCodeAt(0));

interface StoredGrid extends GridPlacement {
  /** Row by row, a character each. */
  readonly ground: Uint8Array;
}

const NO_GRID: StoredGrid = { id: "", width: 0, height: 0, origin: [0, 0], rotation: 0, ground: new Uint8Array() };

/** The map as it is at this moment. Bodies are bound by it at once; searches see it after the next rebuild. */
export class Terrain extends Store {
  override readonly savedAs = "grids";
  /** By index. A removed grid leaves a hole, so that an index never comes to mean another grid. */
  readonly grids: (Grid | undefined)[] = [];
  /** By grid: the chunks changed since the last rebuild. */
  readonly dirty: Set<number>[] = [];
  /** The tick of the oldest change that no rebuild has taken in, or -1. */
  dirtySince = -1;
  /** Counts the times that something solid may have appeared. */
  solidRevision = 0;
  /** Counts changes to grids and their ground. */
  revision = 0;
  /** Counts the grids added and removed. */
  gridRevision = 0;
  /** Counts changes to ground and the comings and goings of fixtures, but not the opening and shutting of doors. */
  layoutRevision = 0;
  /** By grid, then by chunk: the `layoutRevision` that last changed it. */
  readonly layoutChangedAt: Int32Array[] = [];

  /** By grid, then by tile: the entities anchored there, in serial order. */
  private readonly anchored: Map<number, readonly Entity[]>[] = [];

  addGrid(placement: GridPlacement, groundAt: (x: number, y: number) => Ground): Grid {
    const grid = createGrid(placement, this.grids.length);
    this.grids.push(grid);
    this.anchored.push(new Map());
    this.dirty.push(new Set());
    this.layoutChangedAt.push(new Int32Array(grid.chunksAcross * grid.chunksDown));
    for (let y = 0; y < grid.height; y++) {
      for (let x = 0; x < grid.width; x++) grid.live[tileAt(grid, x, y)] = groundAt(x, y);
    }
    for (let chunk = 0; chunk < grid.chunksAcross * grid.chunksDown; chunk++) this.markDirty(grid, chunk);
    this.revision++;
    this.gridRevision++;
    return grid;
  }

  dropGrid(grid: Grid): void {
    this.grids[grid.index] = undefined;
    this.anchored[grid.index].clear();
    this.dirty[grid.index].clear();
    this.gridRevision++;
    this.revision++;
  }

  /** The grid that holds a point. Where grids overlap, one that is not void there comes first. */
  gridAt(x: number, y: number): Grid | undefined {
    let voidThere: Grid | undefined;
    for (const grid of this.grids) {
      if (!grid) continue;
      const tileX = Math.floor(localX(grid, x, y));
      const tileY = Math.floor(localY(grid, x, y));
      if (!contains(grid, tileX, tileY)) continue;
      if ((grid.live[tileAt(grid, tileX, tileY)] & Ground.Void) === 0) return grid;
      voidThere ??= grid;
    }
    return voidThere;
  }

  ground(grid: Grid, x: number, y: number): Ground {
    return contains(grid, x, y) ? ((grid.live[tileAt(grid, x, y)] & GROUND_BITS) as Ground) : Ground.Void;
  }

  setGround(grid: Grid, x: number, y: number, ground: Ground): void {
    const tile = tileAt(grid, x, y);
    grid.live[tile] = (grid.live[tile] & ~GROUND_BITS) | ground;
    this.solidRevision++;
    this.revision++;
    this.markDirty(grid, chunkAt(grid, x, y));
    this.markLayout(grid, x, y);
  }

  markLayout(grid: Grid, x: number, y: number): void {
    this.layoutChangedAt[grid.index][chunkAt(grid, x, y)] = ++this.layoutRevision;
  }

  anchoredAt(grid: Grid, tile: number): readonly Entity[] {
    return this.anchored[grid.index].get(tile) ?? NOTHING;
  }

  /** The tiles that have anything anchored on them, in no fixed order. */
  anchoredTiles(grid: Grid): Iterable<number> {
    return this.anchored[grid.index].keys();
  }

  setAnchored(grid: Grid, tile: number, entities: readonly Entity[]): void {
    if (entities.length > 0) this.anchored[grid.index].set(tile, entities);
    else this.anchored[grid.index].delete(tile);
  }

  markDirty(grid: Grid, chunk: number): void {
    this.dirty[grid.index].add(chunk);
    if (this.dirtySince < 0) this.dirtySince = this.world.tick;
  }

  override save(): (StoredGrid | null)[] {
    return this.grids.map((grid) => {
      if (!grid) return null;
      const { id, width, height, origin, rotation, live } = grid;
      const ground = new Uint8Array(width * height);
      for (let y = 0, at = 0; y < height; y++) {
        for (let tile = tileAt(grid, 0, y), end = tile + width; tile < end; tile++)
          ground[at++] = GROUND_CODES[live[tile] & GROUND_BITS];
      }
      return { id, width, height, origin, rotation, ground };
    });
  }

  override restore(grids: readonly (StoredGrid | null)[]): void {
    for (const stored of grids) {
      const { ground, ...placement } = stored ?? NO_GRID;
      if (ground.length !== placement.width * placement.height)
        throw new RangeError(`grid "${placement.id}" is cut short`);
      const grid = this.addGrid(placement, (x, y) => GROUND_CODES.indexOf(ground[y * placement.width + x]) as Ground);
      if (!stored) this.dropGrid(grid);
    }
  }
}
