import type { World } from "@populace/core";
import type { Barrier } from "../barrier.js";
import { Fixtures } from "../grid/fixtures.js";
import { chunkBox, type Grid, Ground, tileAt } from "../grid/grid.js";
import { Terrain } from "../grid/terrain.js";
import { chunkKernel } from "./breadcrumbs.js";
import type { Graph } from "./graph.js";
import { type Pattern, type Polygon, patternOf } from "./polygons.js";

const MOST_PATTERNS = 0x10000;

export interface TileChange {
  readonly x: number;
  readonly y: number;
  readonly before: Pattern;
  readonly after: Pattern;
}

export interface SeenTile {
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
  private readonly terrain: Terrain;
  private readonly fixtures: Fixtures;
  // Equal barriers and equal patterns are kept once, so that comparing them is comparing indices.
  private readonly barriers: Barrier[] = [];
  private readonly barrierByKey = new Map<string, number>();
  private readonly patternByKey = new Map<string, number>();

  constructor(
    private readonly world: World,
    private readonly graph: Graph,
  ) {
    this.terrain = world.use(Terrain);
    this.fixtures = world.use(Fixtures);
  }

  run(): ChunkChange[] {
    const { terrain } = this;
    const jobs = terrain.grids.flatMap((grid) =>
      grid ? [...terrain.dirty[grid.index]].sort((a, b) => a - b).map((chunk) => ({ grid, chunk })) : [],
    );
    for (const chunks of terrain.dirty) chunks.clear();
    terrain.dirtySince = -1;
    const inputs = jobs.map(({ grid, chunk }) => this.describe(grid, chunk));
    const outputs = this.world.jobs.run(chunkKernel, inputs);
    return jobs
      .map(({ grid, chunk }, job) => ({ grid, chunk, tiles: this.apply(grid, outputs[job]) }))
      .filter(({ tiles }) => tiles.length > 0);
  }

  /** How searches still see those tiles of a dirty chunk that are not plainly their ground. */
  outdated(grid: Grid, chunk: number): SeenTile[] {
    const { left, top, right, bottom } = chunkBox(grid, chunk);
    const tiles: SeenTile[] = [];
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const tile = tileAt(grid, x, y);
        const isPlain =
          grid.patterns[tile] === grid.live[tile] &&
          grid.patterns[tile] <= Ground.Void &&
          this.terrain.anchoredAt(grid, tile).length === 0;
        if (!isPlain) tiles.push({ x, y, polygons: this.graph.patterns[grid.patterns[tile]].polygons });
      }
    }
    return tiles;
  }

  /** Puts back what `outdated` gave. */
  impose(grid: Grid, chunk: number, tiles: readonly SeenTile[]): ChunkChange {
    const output = tiles.flatMap(({ x, y, polygons }) => {
      const furnished = polygons.some(({ barriers }) => barriers.length > 0) ? polygons : [];
      const parts = furnished.flatMap(({ left, top, right, bottom, barriers }) => [
        ...[left, top, right, bottom, barriers.length],
        ...barriers.map((barrier) => this.indexOf(barrier, JSON.stringify(barrier))),
      ]);
      return [x, y, polygons[0].ground, furnished.length, ...parts];
    });
    return { grid, chunk, tiles: this.apply(grid, Float64Array.from(output)) };
  }

  private indexOf(barrier: Barrier, key: string): number {
    if (!this.barrierByKey.has(key)) this.barrierByKey.set(key, this.barriers.push(barrier) - 1);
    return this.barrierByKey.get(key) ?? 0;
  }

  private describe(grid: Grid, chunk: number): Float64Array {
    const { fixtures } = this;
    const { left, top, right, bottom } = chunkBox(grid, chunk);
    const input = [grid.index, chunk];
    for (let y = top; y < bottom && fixtures.count > 0; y++) {
      for (let tile = tileAt(grid, left, y); tile < tileAt(grid, right, y); tile++) {
        const anchored = this.terrain.anchoredAt(grid, tile);
        if (anchored.length === 0) continue;
        // Sorted by what they are, so that the order in which they came leaves no trace.
        const keyed = anchored.map((entity) => ({ entity, key: JSON.stringify(fixtures.barrier[entity]) }));
        for (const { entity, key } of keyed.sort((a, b) => (a.key < b.key ? -1 : 1))) {
          const shape = fixtures.shape[entity];
          input.push(
            tile,
            this.indexOf(fixtures.barrier[entity], key),
            shape.left,
            shape.top,
            shape.right,
            shape.bottom,
          );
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
    if (patterns.length === MOST_PATTERNS) throw new RangeError(`a world has at most ${MOST_PATTERNS} kinds of tile`);
    this.patternByKey.set(key, patterns.length);
    return patterns.push(patternOf(polygons)) - 1;
  }
}
