import type { CellCosts } from "../graph/cell-costs.js";
import { ENTRANCE_FIELDS, type GraphNode, type Hierarchy, LANDMARKS, type Portal } from "../graph/graph.js";
import { portalWithSerial } from "../graph/portal-index.js";
import { CHUNK_TILES, chunkAt } from "../grid/grid.js";
import { HEURISTIC_WEIGHT } from "../search/heuristic.js";
import { OpenList } from "../search/open-list.js";
import { Polyline } from "../search/polyline.js";
import type { Route } from "../search/route.js";
import { Work } from "../search/work.js";
import { ChunkFlood, UNITS_PER_METRE, UNREACHED } from "./chunk-flood.js";
import { addCorners } from "./chunk-table.js";

const NONE = -1;

/**
 * A* from entrance to entrance. A flood of its own chunk joins each end of the path to those around it. The heuristic is
 * ALT: no way is cheaper than the difference between its two ends' costs from a landmark. That knows of walls, locked
 * doors and portals, so the search keeps close to the path that it finds.
 */
export class HierarchySearch {
  work = 0;
  /** The entrances along the way that was found, from the start. */
  readonly chain: number[] = [];
  /** Those that the last search reached. */
  readonly reached: number[] = [];

  private readonly open = new OpenList();
  private readonly fromStart = new ChunkFlood();
  private readonly fromGoal = new ChunkFlood();
  private readonly line = new Polyline();
  private readonly goalFromLandmarks = new Float64Array(LANDMARKS);
  // By entrance. A cost is Infinity unless it is listed in `reached`.
  private cost = new Float64Array(0);
  private rest = new Float64Array(0);
  private parent = new Int32Array(0);
  private arrival = new Int32Array(0);
  private isClosed = new Uint8Array(0);
  private hierarchy!: Hierarchy;
  private costs!: CellCosts;
  private goal!: GraphNode;
  private total = Infinity;
  private mostCost = Infinity;

  /** Whether there is a way that costs no more than `mostCost` metres. */
  find(hierarchy: Hierarchy, costs: CellCosts, start: GraphNode, goal: GraphNode, mostCost: number): boolean {
    const { open, fromStart, fromGoal } = this;
    this.begin(hierarchy, costs, goal, mostCost);
    const { firstMember, members } = hierarchy;
    const startChunk = this.flood(fromStart, start);
    const goalChunk = this.flood(fromGoal, goal);
    const direct =
      startChunk === goalChunk ? fromStart.cost[fromStart.nodeAt(goal.x, goal.y, goal.polygon)] : UNREACHED;
    if (direct < UNREACHED) this.total = direct;
    this.aim(goalChunk);
    for (let at = firstMember[startChunk]; at < firstMember[startChunk + 1]; at++) {
      const cost = fromStart.cost[this.nodeIn(fromStart, members[at])];
      if (cost < UNREACHED) this.reach(members[at], NONE, NONE, cost);
    }
    let last = NONE;
    while (open.size > 0 && open.least < this.total) {
      const entrance = open.pop();
      if (this.isClosed[entrance]) continue;
      this.expand(entrance);
      const total = this.cost[entrance] + this.toGoal(entrance);
      if (total >= this.total) continue;
      this.total = total;
      last = entrance;
    }
    for (let entrance = last; entrance !== NONE; entrance = this.parent[entrance]) this.chain.push(entrance);
    this.chain.reverse();
    return this.total < Infinity && this.total <= this.mostCost;
  }

  /** Forgets the last search. */
  reset(): void {
    for (const entrance of this.reached) this.cost[entrance] = Infinity;
    this.reached.length = 0;
    this.chain.length = 0;
  }

  nodeOf(entrance: number): GraphNode {
    const { entrances } = this.hierarchy;
    const at = entrance * ENTRANCE_FIELDS;
    return { grid: entrances[at], x: entrances[at + 1], y: entrances[at + 2], polygon: entrances[at + 3] };
  }

  /** In metres, from the start. */
  costTo(entrance: number): number {
    return this.cost[entrance] / UNITS_PER_METRE;
  }

  /** In metres, from an entrance of the chain to the goal. */
  costBeyond(entrance: number): number {
    return (this.total - this.cost[entrance]) / UNITS_PER_METRE;
  }

  /** Adds the whole way to a route that has begun at the start. */
  lead(route: Route): void {
    const { line, fromStart, chain, goal } = this;
    line.count = 0;
    const first = chain.length > 0 ? this.nodeIn(fromStart, chain[0]) : fromStart.nodeAt(goal.x, goal.y, goal.polygon);
    fromStart.trace(first, line, true);
    for (let i = line.count - 1; i >= 0; i--) route.leg.add(line.xs[i], line.ys[i]);
    if (chain.length > 0) this.leadFrom(0, route);
  }

  /** Adds the rest of the way to a route that has come to this place in the chain. */
  leadFrom(place: number, route: Route): void {
    const { chain, fromGoal } = this;
    const { edgeWay, corners } = this.hierarchy;
    const { graph, agent } = this.costs;
    for (let i = place + 1; i < chain.length; i++) {
      const way = edgeWay[this.arrival[chain[i]]];
      if (way >= 0) {
        addCorners(route.leg, corners, way >> 1, (way & 1) === 1, agent.size);
      } else {
        const portal = portalWithSerial(graph, ~way >> 1) as Portal;
        route.crossPortal(portal, ~way & 1, this.nodeOf(chain[i - 1]), this.nodeOf(chain[i]), agent.size);
      }
    }
    fromGoal.trace(this.nodeIn(fromGoal, chain[chain.length - 1]), route.leg, true);
  }

  private begin(hierarchy: Hierarchy, costs: CellCosts, goal: GraphNode, mostCost: number): void {
    this.reset();
    this.hierarchy = hierarchy;
    this.costs = costs;
    this.goal = goal;
    this.total = Infinity;
    this.mostCost = mostCost * UNITS_PER_METRE;
    this.open.size = 0;
    if (this.cost.length >= hierarchy.count) return;
    const capacity = hierarchy.firstEdge.length;
    this.cost = new Float64Array(capacity).fill(Infinity);
    this.rest = new Float64Array(capacity);
    this.parent = new Int32Array(capacity);
    this.arrival = new Int32Array(capacity);
    this.isClosed = new Uint8Array(capacity);
  }

  /** Floods the chunk that holds a node, and returns that chunk's number in the hierarchy. */
  private flood(flood: ChunkFlood, { grid, x, y, polygon }: GraphNode): number {
    const layer = this.costs.graph.layers[grid][this.costs.agent.size];
    flood.work = 0;
    flood.load(this.costs, layer, x & -CHUNK_TILES, y & -CHUNK_TILES);
    flood.spreadFrom(flood.nodeAt(x, y, polygon));
    this.work += flood.work;
    return this.hierarchy.firstChunk[grid] + chunkAt(layer.grid, x, y);
  }

  private aim(chunk: number): void {
    const { goalFromLandmarks, fromGoal } = this;
    const { firstMember, members, fromLandmarks } = this.hierarchy;
    goalFromLandmarks.fill(Infinity);
    for (let at = firstMember[chunk]; at < firstMember[chunk + 1]; at++) {
      const cost = fromGoal.cost[this.nodeIn(fromGoal, members[at])];
      for (let slot = 0; slot < LANDMARKS && cost < UNREACHED; slot++)
        goalFromLandmarks[slot] = Math.min(
          goalFromLandmarks[slot],
          fromLandmarks[members[at] * LANDMARKS + slot] + cost,
        );
    }
  }

  private expand(from: number): void {
    const { cost, isClosed } = this;
    const { firstEdge, edgeEnd, edgeCost } = this.hierarchy;
    const spent = cost[from];
    const end = firstEdge[from + 1];
    isClosed[from] = 1;
    this.work += Work.Entrance + ((end - firstEdge[from]) >> Work.EdgesShift);
    for (let edge = firstEdge[from]; edge < end; edge++) {
      const to = edgeEnd[edge];
      if (spent + edgeCost[edge] < cost[to]) this.reach(to, from, edge, spent + edgeCost[edge]);
    }
  }

  private reach(entrance: number, parent: number, edge: number, cost: number): void {
    if (this.cost[entrance] === Infinity) {
      this.reached.push(entrance);
      this.isClosed[entrance] = 0;
      this.rest[entrance] = this.leastToGoal(entrance);
    } else if (this.isClosed[entrance]) {
      return;
    }
    this.cost[entrance] = cost;
    this.parent[entrance] = parent;
    this.arrival[entrance] = edge;
    this.work += Work.Push;
    const rest = this.rest[entrance];
    if (cost + rest <= this.mostCost) this.open.push(entrance, cost + HEURISTIC_WEIGHT * rest);
  }

  private leastToGoal(entrance: number): number {
    const { goalFromLandmarks } = this;
    const { fromLandmarks } = this.hierarchy;
    let least = 0;
    for (let slot = 0, at = entrance * LANDMARKS; slot < LANDMARKS; slot++, at++) {
      const difference = Math.abs(fromLandmarks[at] - goalFromLandmarks[slot]);
      if (difference > least) least = difference;
    }
    return least;
  }

  /** The cost within the goal's own chunk, or Infinity. */
  private toGoal(entrance: number): number {
    const { entrances } = this.hierarchy;
    const { fromGoal } = this;
    const at = entrance * ENTRANCE_FIELDS;
    if (entrances[at] !== this.goal.grid || !fromGoal.holds(entrances[at + 1], entrances[at + 2])) return Infinity;
    const cost = fromGoal.cost[this.nodeIn(fromGoal, entrance)];
    return cost < UNREACHED ? cost : Infinity;
  }

  private nodeIn(flood: ChunkFlood, entrance: number): number {
    const { entrances } = this.hierarchy;
    const at = entrance * ENTRANCE_FIELDS;
    return flood.nodeAt(entrances[at + 1], entrances[at + 2], entrances[at + 3]);
  }
}
