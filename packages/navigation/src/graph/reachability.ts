import type { AgentProfile } from "../barrier.js";
import { chunkAt, type Grid, tileAt } from "../grid/grid.js";
import { CellCosts } from "./cell-costs.js";
import type { Graph, GraphNode } from "./graph.js";
import { BLOCKED } from "./layer.js";
import { hasOnlySteps, linksFrom, penaltyAt, portalNode, SIDE_X, SIDE_Y, splitPattern } from "./links.js";
import type { Regions } from "./regions.js";

/** The connected components of the graph for one agent profile, so that an unreachable goal is refused with no search. */
export class Reachability {
  /** By grid, then by chunk: the number of the chunk's first region. */
  private readonly firstRegion: Int32Array[] = [];
  /** A union-find forest over the regions. */
  private readonly parent: Int32Array;
  private readonly costs: CellCosts;

  constructor(
    private readonly graph: Graph,
    private readonly agent: AgentProfile,
    /** By grid. */
    private readonly regions: readonly (Regions | undefined)[],
  ) {
    this.costs = new CellCosts(graph, agent);
    let total = 0;
    for (const { chunks } of regions.map((ofGrid) => ofGrid ?? { chunks: [] })) {
      const first = new Int32Array(chunks.length);
      for (let chunk = 0; chunk < chunks.length; chunk++) {
        first[chunk] = total;
        total += chunks[chunk].count;
      }
      this.firstRegion.push(first);
    }
    this.parent = new Int32Array(total);
    for (let region = 0; region < total; region++) this.parent[region] = region;
    for (const grid of graph.grids) if (grid) this.joinGrid(grid);
    for (const portal of graph.portals) {
      const [near, far] = portal.ends.map((end) => portalNode(graph, agent, end));
      if (portal.docked && near && far) this.join(this.regionOf(near), this.regionOf(far));
    }
  }

  /** Equal for two places exactly when a path joins them. -1 for a wall or void. */
  componentOf(place: GraphNode): number {
    const { grid, cells } = this.graph.layers[place.grid][this.agent.size];
    return cells[tileAt(grid, place.x, place.y)] === BLOCKED ? -1 : this.root(this.regionOf(place));
  }

  private joinGrid(grid: Grid): void {
    const first = this.firstRegion[grid.index];
    const { chunks } = this.regions[grid.index] as Regions;
    for (let chunk = 0; chunk < chunks.length; chunk++) {
      const { eastSeams, southSeams, specials } = chunks[chunk];
      for (let i = 0; i < eastSeams.length; i += 2) {
        this.join(first[chunk] + eastSeams[i], first[chunk + 1] + eastSeams[i + 1]);
      }
      for (let i = 0; i < southSeams.length; i += 2) {
        this.join(first[chunk] + southSeams[i], first[chunk + grid.chunksAcross] + southSeams[i + 1]);
      }
      for (let i = 0; i < specials.length; i += 2) this.joinSpecial(grid, specials[i], specials[i + 1]);
    }
  }

  private joinSpecial(grid: Grid, x: number, y: number): void {
    const { graph, agent, costs } = this;
    const layer = graph.layers[grid.index][agent.size];
    if (costs.at(layer, tileAt(grid, x, y)) === Infinity) return;
    if (hasOnlySteps(costs, layer, x, y)) {
      for (let side = 0; side < 4; side++) {
        const [toX, toY] = [x + SIDE_X[side], y + SIDE_Y[side]];
        if (costs.at(layer, tileAt(grid, toX, toY)) < Infinity)
          this.join(this.regionAt(grid, x, y), this.regionAt(grid, toX, toY));
      }
      return;
    }
    const split = splitPattern(graph, layer, tileAt(grid, x, y));
    for (let polygon = 0; polygon < (split?.polygons.length ?? 1); polygon++) {
      const place = { grid: grid.index, x, y, polygon };
      if (penaltyAt(graph, agent, place) === Infinity) continue;
      for (const link of linksFrom(graph, agent, place)) this.join(this.regionOf(place), this.regionOf(link));
    }
  }

  private regionOf({ grid, x, y, polygon }: GraphNode): number {
    return this.regionAt(this.graph.grids[grid] as Grid, x, y) + polygon;
  }

  private regionAt(grid: Grid, x: number, y: number): number {
    const { label } = this.regions[grid.index] as Regions;
    return this.firstRegion[grid.index][chunkAt(grid, x, y)] + label[tileAt(grid, x, y)];
  }

  private join(a: number, b: number): void {
    const rootA = this.root(a);
    const rootB = this.root(b);
    this.parent[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
  }

  private root(region: number): number {
    const { parent } = this;
    let at = region;
    while (parent[at] !== at) {
      parent[at] = parent[parent[at]];
      at = parent[at];
    }
    return at;
  }
}
