import { type AgentProfile, expectingShutDoors, PathFlag } from "../barrier.js";
import { CellCosts } from "../graph/cell-costs.js";
import type { Graph } from "../graph/graph.js";
import { type Pattern, penaltyOf, surchargeOf } from "../graph/polygons.js";
import type { TileChange } from "../graph/rebuild.js";
import { CHUNK_BITS, chunkBox, clippedBox, type Grid, tileAt } from "../grid/grid.js";
import { Ground } from "../ground.js";
import { type Assembly, assemble } from "./assemble.js";
import { type ChunkTable, ChunkTableBuilder, isSameTable } from "./chunk-table.js";

/** Bounds the memory. The one that was updated longest ago makes way. */
const MOST_KEPT = 16;

/** One agent profile's. */
interface Kept {
  readonly costs: CellCosts;
  /** These two are by grid. */
  readonly tables: ChunkTable[][];
  readonly dirty: Set<number>[];
  assembly: Assembly | undefined;
  /** Whether `assembly` was made from these tables, grids and portals. */
  isAssembled: boolean;
  isCurrent: boolean;
}

/**
 * Makes an agent profile's hierarchy when a search first needs it, and after an edit builds again only the chunks around it.
 * A hierarchy is a pure function of the graph, so this is a cache: nothing here is saved or charged.
 */
export class Hierarchies {
  /** In the order of their last updates. */
  private readonly kept = new Map<AgentProfile, Kept>();
  private builder: ChunkTableBuilder | undefined;

  constructor(private readonly graph: Graph) {}

  /** Whether `graph.hierarchies` has the profile's, and it is up to date. */
  isCurrent(agent: AgentProfile): boolean {
    return this.kept.get(agent)?.isCurrent === true;
  }

  /** Makes that so. The graph must then be shared again. */
  update(agent: AgentProfile): void {
    const kept = this.take(agent);
    this.graph.grids.forEach((grid, index) => {
      if (grid) this.updateGrid(kept, grid);
      else kept.tables[index] = [];
    });
    if (!kept.isAssembled) kept.assembly = assemble(kept.costs, kept.tables, kept.assembly);
    kept.isAssembled = true;
    kept.isCurrent = true;
    this.graph.hierarchies[agent.index] = kept.assembly?.hierarchy;
  }

  /** For a tile whose polygons have kept their shapes, and may cost some profiles the same as before. */
  noteCosts(grid: Grid, { x, y, before, after }: TileChange): void {
    for (const kept of this.kept.values())
      if (!costTheSame(before, kept.costs.agent, after, kept.costs.agent)) markAround(kept, grid, x, y);
  }

  /** For any other change to a tile, or a portal that comes to it or goes. */
  noteShape(grid: Grid, x: number, y: number): void {
    for (const kept of this.kept.values()) markAround(kept, grid, x, y);
  }

  /** For a grid or a portal that comes or goes, docks or undocks. */
  noteConnections(): void {
    for (const kept of this.kept.values()) {
      kept.isAssembled = false;
      kept.isCurrent = false;
    }
  }

  /** For a change to the kinds of ground, which may bear on any table. */
  clear(): void {
    this.kept.clear();
    this.graph.hierarchies.length = 0;
  }

  private take(agent: AgentProfile): Kept {
    const kept = this.kept.get(agent) ?? {
      costs: new CellCosts(this.graph, expectingShutDoors(agent)),
      tables: [],
      dirty: [],
      assembly: undefined,
      isAssembled: false,
      isCurrent: false,
    };
    this.kept.delete(agent);
    this.kept.set(agent, kept);
    if (this.kept.size > MOST_KEPT) {
      const [oldest] = this.kept.keys();
      this.kept.delete(oldest);
      this.graph.hierarchies[oldest.index] = undefined;
    }
    return kept;
  }

  private updateGrid(kept: Kept, grid: Grid): void {
    const tables = kept.tables[grid.index];
    if (!tables) {
      const length = grid.chunksAcross * grid.chunksDown;
      kept.tables[grid.index] = Array.from({ length }, (_, chunk) => this.tableOf(kept, grid, chunk));
      kept.dirty[grid.index] = new Set();
      return;
    }
    for (const chunk of kept.dirty[grid.index]) {
      const table = this.tableOf(kept, grid, chunk);
      if (isSameTable(table, tables[chunk])) continue;
      tables[chunk] = table;
      kept.isAssembled = false;
    }
    kept.dirty[grid.index].clear();
  }

  /** Most profiles differ only in a few doors, and share the tables of all other chunks. */
  private tableOf(kept: Kept, grid: Grid, chunk: number): ChunkTable {
    const { agent } = kept.costs;
    for (const other of this.kept.values()) {
      const table = other.tables[grid.index]?.[chunk];
      if (table && !other.dirty[grid.index].has(chunk) && this.seeAlike(agent, other.costs.agent, grid, chunk))
        return table;
    }
    this.builder ??= new ChunkTableBuilder();
    return this.builder.build(kept.costs, this.graph.layers[grid.index][agent.layer], chunk);
  }

  private seeAlike(one: AgentProfile, other: AgentProfile, grid: Grid, chunk: number): boolean {
    if (one.clearance !== other.clearance || (one.flags ^ other.flags) & PathFlag.Fly) return false;
    const { left, top, right, bottom } = chunkBox(grid, chunk);
    const margin = marginOf(one);
    const box = clippedBox(grid, left - margin, top - margin, right + margin, bottom + margin);
    for (let y = box.top; y < box.bottom; y++) {
      for (let tile = tileAt(grid, box.left, y), end = tileAt(grid, box.right, y); tile < end; tile++) {
        if (grid.patterns[tile] <= Ground.Void) continue;
        const pattern = this.graph.patterns[grid.patterns[tile]];
        if (!costTheSame(pattern, one, pattern, other)) return false;
      }
    }
    return true;
  }
}

/** How many tiles beyond its chunk a table may depend on: those beside its borders, and all that cover a portal's end near them. */
function marginOf({ size }: AgentProfile): number {
  return 2 * size;
}

function costTheSame(pattern: Pattern, agent: AgentProfile, { polygons }: Pattern, otherAgent: AgentProfile): boolean {
  if (surchargeOf(pattern.polygons[0], agent) !== surchargeOf(polygons[0], otherAgent)) return false;
  return pattern.polygons.every(
    (polygon, index) => penaltyOf(polygon, agent) === penaltyOf(polygons[index], otherAgent),
  );
}

function markAround(kept: Kept, grid: Grid, x: number, y: number): void {
  kept.isCurrent = false;
  const margin = marginOf(kept.costs.agent);
  const { left, top, right, bottom } = clippedBox(grid, x - margin, y - margin, x + margin + 1, y + margin + 1);
  for (let row = top >> CHUNK_BITS; row <= (bottom - 1) >> CHUNK_BITS; row++) {
    for (let column = left >> CHUNK_BITS; column <= (right - 1) >> CHUNK_BITS; column++)
      kept.dirty[grid.index]?.add(row * grid.chunksAcross + column);
  }
}
