import type { JobRunner } from "@populace/core";
import type { Barrier } from "../barrier.js";
import type { Fixtures } from "../grid/fixtures.js";
import { chunkBox, type Grid, tileAt } from "../grid/grid.js";
import type { Terrain } from "../grid/terrain.js";
import { Ground } from "../ground.js";
import { chunkKernel } from "./breadcrumbs.js";
import type { Graph } from "./graph.js";
import { type Pattern, type Polygon, patternOf } from "./polygons.js";

const MAX_PATTERNS = 0x10000;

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
  readonly tiles: readonly TileChange[];
}

/** Rebuilds the dirty chunks on the job runner, and writes into the graph only the tiles that came out different. */
export class Rebuilder {
  // Equal barriers and equal patterns are kept once, so that comparing them is comparing indices.
  private readonly barriers: Barrier[] = [];
  private readonly barrierByKey = new Map<string, number>();
  private readonly patternByKey = new Map<string, number>();

  constructor(
    private readonly terrain: Terrain,
    private readonly fixtures: Fixtures,
    private readonly graph: Graph,
  ) {}

  run(runner: JobRunner): ChunkChange[] {
    const { terrain } = this;
    const jobs = terrain.grids.flatMap((grid) =>
      grid ? [...terrain.dirty[grid.index]].sort((a, b) => a - b).map((chunk) => ({ grid, chunk })) : [],
    );
    for (const chunks of terrain.dirty) chunks.clear();
    terrain.dirtySince = -1;
    const inputs = jobs.map(({ grid, chunk }) => this.describe(grid, chunk));
    const outputs = runner.run(chunkKernel, inputs);
    return jobs
      .map(({ grid, chunk }, job) => ({ grid, chunk, tiles: this.apply(grid, outputs[job]) }))
      .filter(({ tiles }) => tiles.length > 0);
  }

  /** For a save: the tiles of a dirty chunk as searches still see them, leaving out those that are bare and unchanged. */
  outdated(grid: Grid, chunk: number): OutdatedTile[] {
    const { left, top, right, bottom } = chunkBox(grid, chunk);
    const tiles: OutdatedTile[] = [];
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const tile = tileAt(grid, x, y);
        const isPlain =
          grid.patterns[tile] === grid.live[tile] &&
          grid.patterns[tile] <= Ground.Void &&
          this.fixtures.anchoredAt(grid, tile).length === 0;
        if (!isPlain) tiles.push({ x, y, polygons: this.graph.patterns[grid.patterns[tile]].polygons });
      }
    }
    return tiles;
  }

  /** For loading: puts back what `outdated` gave. */
  restore(grid: Grid, chunk: number, tiles: readonly OutdatedTile[]): ChunkChange {
    const output = tiles.flatMap(({ x, y, polygons }) => {
      const furnished = polygons.some(({ barriers }) => barriers.length > 0) ? polygons : [];
      const parts = furnished.flatMap(({ left, top, right, bottom, barriers }) => [
        ...[left, top, right, bottom, barriers.length],
        ...barriers.map((barrier) => this.indexOf(barrier)),
      ]);
      return [x, y, polygons[0].ground, furnished.length, ...parts];
    });
    return { grid, chunk, tiles: this.apply(grid, Float64Array.from(output)) };
  }

  private indexOf(barrier: Barrier): number {
    const key = JSON.stringify(barrier);
    if (!this.barrierByKey.has(key)) this.barrierByKey.set(key, this.barriers.push(barrier) - 1);
    return this.barrierByKey.get(key) ?? 0;
  }

  private describe(grid: Grid, chunk: number): Float64Array {
    const { fixtures } = this;
    const { left, top, right, bottom } = chunkBox(grid, chunk);
    const keyOf = (entity: number): string => JSON.stringify(fixtures.barrier[entity]);
    const input = [grid.index, chunk];
    for (let y = top; y < bottom && fixtures.count > 0; y++) {
      for (let tile = tileAt(grid, left, y); tile < tileAt(grid, right, y); tile++) {
        const anchored = this.fixtures.anchoredAt(grid, tile);
        if (anchored.length === 0) continue;
        // Sorted by what they are, so that the order in which they came leaves no trace.
        for (const entity of anchored.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1))) {
          const { left, top, right, bottom } = fixtures.shape[entity];
          input.push(tile, this.indexOf(fixtures.barrier[entity]), left, top, right, bottom);
        }
      }
    }
    return Float64Array.from(input);
  }

  private apply(grid: Grid, output: Float64Array): TileChange[] {
    const { patterns } = this.graph;
    const changes: TileChange[] = [];
    for (let at = 0; at < output.length; ) {
      const x = output[at++] | 0;
      const y = output[at++] | 0;
      const ground = (output[at++] | 0) as Ground;
      const first = at + 1;
      const polygons: Polygon[] = [];
      for (let count = output[at++]; count > 0; count--) {
        const [left, top, right, bottom, barrierCount] = output.subarray(at, at + 5);
        const barriers = Array.from(output.subarray(at + 5, at + 5 + barrierCount), (index) => this.barriers[index]);
        polygons.push({ left, top, right, bottom, ground, barriers });
        at += 5 + barrierCount;
      }
      const pattern = polygons.length === 0 ? ground : this.intern(output.subarray(first, at).join(), polygons);
      const tile = tileAt(grid, x, y);
      if (pattern === grid.patterns[tile]) continue;
      changes.push({ x, y, before: patterns[grid.patterns[tile]], after: patterns[pattern] });
      grid.patterns[tile] = pattern;
    }
    return changes;
  }

  private intern(key: string, polygons: readonly Polygon[]): number {
    const { patterns } = this.graph;
    const known = this.patternByKey.get(key);
    if (known !== undefined) return known;
    if (patterns.length === MAX_PATTERNS) throw new RangeError(`a world has at most ${MAX_PATTERNS} kinds of tile`);
    this.patternByKey.set(key, patterns.length);
    return patterns.push(patternOf(polygons)) - 1;
  }
}
