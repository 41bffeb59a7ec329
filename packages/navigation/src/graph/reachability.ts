import type { AgentProfile } from "../barrier.js";
import { chunkAt, type Grid, tileAt } from "../grid/grid.js";
import type { Graph, GraphNode } from "./graph.js";
import { BLOCKED } from "./layer.js";
import { linksFrom, penaltyAt, portalNode, splitPattern } from "./links.js";
import type { Regions } from "./regions.js";

/** The connected components of the graph for one agent profile, so that an unreachable goal is refused with no search. */
export class Reachability {
  /** By grid, then by chunk: the number of the chunk's first region. */
  private readonly firstRegion: Int32Array[] = [];
  /** A union-find forest over the regions. */
  private readonly parent: Int32Array;

  constructor(
    private readonly graph: Graph,
    private readonly agent: AgentProfile,
    /** By grid. */
    private readonly regions: readonly (Regions | undefined)[],
  ) {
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
    const { graph, agent } = this;
    const split = splitPattern(graph, graph.layers[grid.index][agent.size], tileAt(grid, x, y));
    for (let polygon = 0; polygon < (split?.polygons.length ?? 1); polygon++) {
      const place = { grid: grid.index, x, y, polygon };
      if (penaltyAt(graph, agent, place) === Infinity) continue;
      for (const link of linksFrom(graph, agent, place)) this.join(this.regionOf(place), this.regionOf(link));
    }
  }

  private regionOf({ grid: index, x, y, polygon }: GraphNode): number {
    const grid = this.graph.grids[index] as Grid;
    const { label } = this.regions[index] as Regions;
    return this.firstRegion[index][chunkAt(grid, x, y)] + label[tileAt(grid, x, y)] + polygon;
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
