import type { AgentProfile } from "../barrier.js";
import { chunkAt, type Grid, tileAt } from "../grid/grid.js";
import { CellCosts } from "./cell-costs.js";
import type { Graph, GraphNode } from "./graph.js";
import { BLOCKED } from "./layer.js";
import { hasOnlySteps, linksFrom, penaltyAt, portalNode, SIDE_X, SIDE_Y, splitPattern } from "./links.js";
import { mayEnter } from "./portal-rules.js";
import type { Regions } from "./regions.js";

/** Bounds the memory that a long chain of one-way links can take. */
const MOST_KEPT = 256;

/**
 * Where one agent profile can get to, so that an unreachable goal is refused with no search. Islands are the connected
 * components of the graph without its one-way links, and those links join them in a small directed graph.
 */
export class Reachability {
  /** By grid, then by chunk: the number of the chunk's first region. */
  private readonly firstRegion: Int32Array[] = [];
  /** A union-find forest over the regions. */
  private readonly parent: Int32Array;
  private readonly costs: CellCosts;
  /** By island: those to which one of its one-way links leads. */
  private readonly next = new Map<number, number[]>();
  /** By island, once it is asked for: all that can be reached from it. */
  private readonly reached = new Map<number, Set<number>>();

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
    this.joinPortals();
  }

  /** Whether a path leads from one island to another. */
  leads(from: number, to: number): boolean {
    if (from === to) return true;
    if (!this.next.has(from)) return false;
    let reached = this.reached.get(from);
    if (!reached) {
      reached = new Set([from]);
      for (const island of reached) for (const beyond of this.next.get(island) ?? []) reached.add(beyond);
      if (this.reached.size === MOST_KEPT) this.reached.clear();
      this.reached.set(from, reached);
    }
    return reached.has(to);
  }

  /** Equal for two places exactly when a path without a one-way link joins them. -1 for a wall or void. */
  islandOf(place: GraphNode): number {
    const { grid, cells } = this.graph.layers[place.grid][this.agent.layer];
    return cells[tileAt(grid, place.x, place.y)] === BLOCKED ? -1 : this.root(this.regionOf(place));
  }

  private joinPortals(): void {
    const { graph, agent, next } = this;
    const oneWay: [GraphNode, GraphNode][] = [];
    for (const portal of graph.portals) {
      const [near, far] = portal.ends.map((end) => portalNode(graph, agent, end));
      if (!near || !far || !mayEnter(portal, 0, agent)) continue;
      if (portal.oneWay) oneWay.push([near, far]);
      else this.join(this.regionOf(near), this.regionOf(far));
    }
    for (const [near, far] of oneWay) {
      const [from, to] = [this.islandOf(near), this.islandOf(far)];
      if (from !== to && !next.get(from)?.push(to)) next.set(from, [to]);
    }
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
    const layer = graph.layers[grid.index][agent.layer];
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
      for (const link of linksFrom(graph, agent, place))
        if (!link.portal) this.join(this.regionOf(place), this.regionOf(link));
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
