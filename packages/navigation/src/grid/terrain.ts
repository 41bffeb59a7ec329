import { cos, DEGREE, type Saving, Store, sin, type World } from "@populace/core";
import { Ground } from "../ground.js";
import { GroundKinds } from "../grounds/ground-kinds.js";
import {
  chunkAt,
  createGrid,
  floorOfKind,
  GROUND_BITS,
  GROUND_CHARACTERS,
  type Grid,
  type GridPlacement,
  KIND_SHIFT,
  OBSTRUCTED,
  type TileGround,
  tileAt,
  tileUnder,
} from "./grid.js";

const GROUND_CODES = Array.from(GROUND_CHARACTERS, (character) => character.charCodeAt(0));

interface StoredGrid extends GridPlacement {
  /** Row by row, a character each. */
  readonly ground: Uint8Array;
  /** The same, with the index of each tile's kind of ground. A world with only plain floor has none. */
  readonly kinds?: Uint8Array;
}

const NO_GRID: StoredGrid = { id: "", width: 0, height: 0, origin: [0, 0], rotation: 0, ground: new Uint8Array() };

/** The tiles of every grid, as they are at this moment. Bodies are bound by it at once; searches see it after the next rebuild. */
export class Terrain extends Store {
  override readonly savedAs = "grids";
  private readonly groundKinds = this.reads(GroundKinds);

  /** By index. A removed grid leaves a hole, so that an index never comes to mean another grid. */
  readonly grids: (Grid | undefined)[] = [];
  /** By grid: the chunks changed since the last rebuild. */
  readonly dirty: Set<number>[] = [];
  /** By grid: the tiles in those chunks that may differ from the graph's. A new grid is built whole, and needs none. */
  readonly dirtyTiles: Set<number>[] = [];
  /** The tick of the oldest change that no rebuild has taken in, or -1. */
  dirtySince = -1;
  /** Counts changes to ground and the comings and goings of fixtures, but not the opening and shutting of doors. */
  layoutRevision = 0;
  /** By grid, then by chunk: the `layoutRevision` that last changed it. */
  readonly layoutChangedAt: Int32Array[] = [];

  constructor(world: World) {
    super(world);
    // Rooms follow from the ground that walkers keep off.
    this.groundKinds.onChange((isEdit) => {
      if (isEdit) for (const changedAt of this.layoutChangedAt) changedAt.fill(++this.layoutRevision);
    });
  }

  addGrid(placement: GridPlacement, groundAt: (x: number, y: number) => TileGround): Grid {
    const grid = createGrid(placement, this.grids.length);
    this.grids.push(grid);
    this.dirty.push(new Set());
    this.dirtyTiles.push(new Set());
    this.layoutChangedAt.push(new Int32Array(grid.chunksAcross * grid.chunksDown));
    for (let y = 0; y < grid.height; y++) {
      for (let x = 0; x < grid.width; x++) grid.live[tileAt(grid, x, y)] = groundAt(x, y);
    }
    for (let chunk = 0; chunk < grid.chunksAcross * grid.chunksDown; chunk++) this.markChunk(grid, chunk);
    return grid;
  }

  /** Takes the next index for a surface that is no grid. */
  skipIndex(): number {
    const grid = this.addGrid(NO_GRID, () => Ground.Void);
    this.dropGrid(grid);
    return grid.index;
  }

  dropGrid(grid: Grid): void {
    this.grids[grid.index] = undefined;
    this.dirty[grid.index].clear();
    this.dirtyTiles[grid.index].clear();
  }

  setGround(grid: Grid, x: number, y: number, ground: TileGround): void {
    const tile = tileAt(grid, x, y);
    grid.live[tile] = (grid.live[tile] & OBSTRUCTED) | ground;
    this.markDirty(grid, x, y);
    this.markLayout(grid, x, y);
  }

  markLayout(grid: Grid, x: number, y: number): void {
    this.layoutChangedAt[grid.index][chunkAt(grid, x, y)] = ++this.layoutRevision;
  }

  markDirty(grid: Grid, x: number, y: number): void {
    this.dirtyTiles[grid.index].add(tileAt(grid, x, y));
    this.markChunk(grid, chunkAt(grid, x, y));
  }

  markChunk(grid: Grid, chunk: number): void {
    this.dirty[grid.index].add(chunk);
    if (this.dirtySince < 0) this.dirtySince = this.world.tick;
  }

  markClean(): void {
    for (const marks of [...this.dirty, ...this.dirtyTiles]) if (marks.size > 0) marks.clear();
    this.dirtySince = -1;
  }

  override save(saving: Saving): (StoredGrid | null)[] {
    return this.grids.map((grid) => {
      if (!grid) return null;
      const { id, width, height, origin, z, rotation } = grid;
      const [live, ground] = [grid.live.slice(), new Uint8Array(width * height)];
      const kinds = this.groundKinds.hasAny ? new Uint8Array(width * height) : undefined;
      saving.laterInSlices(height, (first, last) => {
        for (let y = first, at = first * width; y < last; y++) {
          for (let tile = tileAt(grid, 0, y), end = tile + width; tile < end; tile++, at++) {
            ground[at] = GROUND_CODES[live[tile] & GROUND_BITS];
            if (kinds) kinds[at] = live[tile] >> KIND_SHIFT;
          }
        }
      });
      return { id, width, height, origin, z, rotation, ground, ...(kinds && { kinds }) };
    });
  }

  override restore(grids: readonly (StoredGrid | null)[]): void {
    for (const stored of grids) {
      const { ground, kinds, ...placement } = stored ?? NO_GRID;
      if (ground.length !== placement.width * placement.height)
        throw new RangeError(`grid "${placement.id}" is cut short`);
      if (kinds?.some((kind) => kind >= this.groundKinds.all.length))
        throw new RangeError(`grid "${placement.id}" has an unknown kind of ground`);
      const grid = this.addGrid(placement, (x, y) => {
        const at = y * placement.width + x;
        return GROUND_CODES.indexOf(ground[at]) | floorOfKind(kinds?.[at] ?? 0);
      });
      if (!stored) this.dropGrid(grid);
    }
  }
}

/** For migrations: the indices of the grids in a save that have floor or wall at a point. */
export function storedGridsAt(grids: readonly (StoredGrid | null)[], x: number, y: number): number[] {
  return grids.flatMap((stored, index) => {
    if (!stored) return [];
    const { origin, rotation, width, height, ground } = stored;
    const frame = { originX: origin[0], originY: origin[1], cos: cos(rotation * DEGREE), sin: sin(rotation * DEGREE) };
    const [column, row] = tileUnder(frame as Grid, { x, y });
    const isInside = column >= 0 && row >= 0 && column < width && row < height;
    return isInside && ground[row * width + column] !== GROUND_CODES[Ground.Void] ? index : [];
  });
}
