import type { Fixtures } from "../grid/fixtures.js";
import { chunkAt, chunkBox, GROUND_BITS, type Grid, KIND_SHIFT, tileAt } from "../grid/grid.js";
import type { Terrain } from "../grid/terrain.js";
import { Ground } from "../ground.js";
import type { Graph } from "./graph.js";
import { PatternTable } from "./pattern-table.js";
import { barePatternOf, type Pattern, type Polygon } from "./polygons.js";

export interface TileChange {
  readonly x: number;
  readonly y: number;
  readonly before: Pattern;
  readonly after: Pattern;
}

export interface OutdatedTile {
  readonly x: number;
  readonly y: number;
  readonly polygons: readonly Polygon[];
}

export interface ChunkChange {
  readonly grid: Grid;
  readonly chunk: number;
  /** Row by row. */
  readonly tiles: readonly TileChange[];
}

/** Writes the patterns of the terrain's tiles into the graph. */
export class Rebuilder {
  private readonly table: PatternTable;

  constructor(
    private readonly terrain: Terrain,
    private readonly fixtures: Fixtures,
    private readonly graph: Graph,
  ) {
    this.table = new PatternTable(graph.patterns, fixtures);
  }

  /** For a grid that the graph does not have yet. */
  build(grid: Grid): void {
    const { patterns, live } = grid;
    for (let tile = 0; tile < live.length; tile++) patterns[tile] = barePatternOf(live[tile]);
    for (const tile of this.fixtures.anchoredTiles(grid)) patterns[tile] = this.patternAt(grid, tile);
    this.terrain.dirtyTiles[grid.index].clear();
  }

  /** Takes in the dirty tiles, and returns those that came out different. */
  run(): ChunkChange[] {
    const { terrain } = this;
    const changes = terrain.grids.flatMap((grid) => (grid ? this.rebuild(grid) : []));
    terrain.markClean();
    return changes;
  }

  /** For a save: the tiles of a dirty chunk as searches still see them, leaving out those that are bare and unchanged. */
  outdated(grid: Grid, chunk: number): OutdatedTile[] {
    const { left, top, right, bottom } = chunkBox(grid, chunk);
    const tiles: OutdatedTile[] = [];
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const tile = tileAt(grid, x, y);
        const isPlain =
          grid.patterns[tile] === barePatternOf(grid.live[tile]) && this.fixtures.anchoredAt(grid, tile).length === 0;
        if (!isPlain) tiles.push({ x, y, polygons: this.graph.patterns[grid.patterns[tile]].polygons });
      }
    }
    return tiles;
  }

  /** For loading: puts back what `outdated` gave, to be rebuilt again. */
  restore(grid: Grid, chunk: number, outdated: readonly OutdatedTile[]): ChunkChange {
    const tiles = outdated.flatMap(({ x, y, polygons }) => this.write(grid, x, y, this.table.of(polygons)) ?? []);
    this.terrain.markChunk(grid, chunk);
    for (const { x, y } of tiles) this.terrain.markDirty(grid, x, y);
    return { grid, chunk, tiles };
  }

  private rebuild(grid: Grid): ChunkChange[] {
    const dirty = this.terrain.dirtyTiles[grid.index];
    if (dirty.size === 0) return [];
    const byChunk = new Map<number, TileChange[]>();
    for (const tile of Int32Array.from(dirty).sort()) {
      const x = (tile - grid.zero) % grid.stride;
      const y = Math.floor((tile - grid.zero) / grid.stride);
      const change = this.write(grid, x, y, this.patternAt(grid, tile));
      if (!change) continue;
      const chunk = chunkAt(grid, x, y);
      if (!byChunk.get(chunk)?.push(change)) byChunk.set(chunk, [change]);
    }
    return Array.from(byChunk, ([chunk, tiles]) => ({ grid, chunk, tiles })).sort((a, b) => a.chunk - b.chunk);
  }

  private patternAt(grid: Grid, tile: number): number {
    const ground = grid.live[tile] & GROUND_BITS;
    return ground === Ground.Floor
      ? this.table.under(this.fixtures.anchoredAt(grid, tile), grid.live[tile] >> KIND_SHIFT)
      : ground;
  }

  private write(grid: Grid, x: number, y: number, pattern: number): TileChange | undefined {
    const { patterns } = this.graph;
    const tile = tileAt(grid, x, y);
    const before = grid.patterns[tile];
    grid.patterns[tile] = pattern;
    return pattern === before ? undefined : { x, y, before: patterns[before], after: patterns[pattern] };
  }
}
