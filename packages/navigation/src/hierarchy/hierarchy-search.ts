import type { CellCosts } from "../graph/cell-costs.js";
import { ENTRANCE_FIELDS, type GraphNode, type Hierarchy, LANDMARKS, type Portal } from "../graph/graph.js";
import { portalWithSerial } from "../graph/portal-index.js";
import { CHUNK_TILES, chunkAt } from "../grid/grid.js";
import { HEURISTIC_WEIGHT } from "../search/heuristic.js";
import { Polyline } from "../search/polyline.js";
import type { Route } from "../search/route.js";
import { Work } from "../search/work.js";
import { ChunkFlood, UNITS_PER_METRE, UNREACHED } from "./chunk-flood.js";
import { addCorners } from "./chunk-table.js";
import { Frontier, NONE } from "./frontier.js";
import { exitOf, isWrongWay, serialOf } from "./portal-ways.js";

/** Among portals, the search from the goal takes one step for so many of that from the start. */
const STEPS_PER_BACKWARD_STEP = 2;

/**
 * A* from entrance to entrance. A flood of its own chunk joins each end of the path to those around it. The heuristic is
 * ALT: no way is cheaper than the difference between its two ends' costs from a landmark. That knows of walls, locked
 * doors and portals, so the search keeps close to the path that it finds.
 *
 * Many portals bring everything near every landmark, and blunt that heuristic. So where there are portals, Dijkstra's algorithm also
 * spreads from the goal, and the two meet.
 */
export class HierarchySearch {
  work = 0;
  /** The entrances along the way that was found, from the start. */
  readonly chain: number[] = [];

  /** By place in the chain: the `edgeWay` that leads to it, and its cost from the start. */
  private readonly ways: number[] = [];
  private readonly spent: number[] = [];
  private readonly forwards = new Frontier();
  private readonly backwards = new Frontier();
  private readonly fromStart = new ChunkFlood();
  private readonly fromGoal = new ChunkFlood();
  private readonly line = new Polyline();
  private readonly goalFromLandmarks = new Float64Array(LANDMARKS);
  private hierarchy!: Hierarchy;
  private costs!: CellCosts;
  private goal!: GraphNode;
  /** The cheapest way so far: its cost, and where its two halves meet. */
  private total = Infinity;
  private meeting = NONE;
  private mostCost = Infinity;

  /** Whether there is a way that costs no more than `mostCost` metres. */
  find(hierarchy: Hierarchy, costs: CellCosts, start: GraphNode, goal: GraphNode, mostCost: number): boolean {
    const { fromStart, fromGoal } = this;
    this.begin(hierarchy, costs, goal, mostCost);
    const { firstMember, members } = hierarchy;
    const startChunk = this.flood(fromStart, start);
    const goalChunk = this.flood(fromGoal, goal);
    const direct =
      startChunk === goalChunk ? fromStart.cost[fromStart.nodeAt(goal.x, goal.y, goal.polygon)] : UNREACHED;
    if (direct < UNREACHED) this.total = direct;
    this.aim(goalChunk);
    for (let at = firstMember[goalChunk]; at < firstMember[goalChunk + 1]; at++) {
      const cost = fromGoal.cost[this.nodeIn(fromGoal, members[at])];
      if (cost < UNREACHED) this.reachBackwards(members[at], NONE, NONE, cost);
    }
    for (let at = firstMember[startChunk]; at < firstMember[startChunk + 1]; at++) {
      const cost = fromStart.cost[this.nodeIn(fromStart, members[at])];
      if (cost < UNREACHED) this.reach(members[at], NONE, NONE, cost);
    }
    this.search(costs.graph.portals.length > 0);
    if (this.meeting !== NONE) this.gatherChain();
    return this.total < Infinity && this.total <= this.mostCost;
  }

  /** Forgets the last search. */
  reset(): void {
    if (this.forwards.reached.length > 0) this.forwards.reset(0);
  }

  /** For drawing: the entrances that the last search reached from the start, and at what cost in metres. */
  reached(): { node: GraphNode; cost: number }[] {
    const { reached, cost } = this.forwards;
    return reached.map((entrance) => ({ node: this.nodeOf(entrance), cost: cost[entrance] / UNITS_PER_METRE }));
  }

  nodeOf(entrance: number): GraphNode {
    const { entrances } = this.hierarchy;
    const at = entrance * ENTRANCE_FIELDS;
    return { grid: entrances[at], x: entrances[at + 1], y: entrances[at + 2], polygon: entrances[at + 3] };
  }

  /** In metres, from a place in the chain to the goal. */
  costBeyond(place: number): number {
    return (this.total - this.spent[place]) / UNITS_PER_METRE;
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
    const { corners } = this.hierarchy;
    const { graph, agent } = this.costs;
    for (let i = place + 1; i < chain.length; i++) {
      const way = this.ways[i];
      if (way >= 0) {
        addCorners(route.leg, corners, way >> 1, (way & 1) === 1, agent.size);
      } else {
        const portal = portalWithSerial(graph, serialOf(way)) as Portal;
        route.crossPortal(portal, exitOf(way), this.nodeOf(chain[i - 1]), this.nodeOf(chain[i]), agent.size);
      }
    }
    fromGoal.trace(this.nodeIn(fromGoal, chain[chain.length - 1]), route.leg, true);
  }

  private begin(hierarchy: Hierarchy, costs: CellCosts, goal: GraphNode, mostCost: number): void {
    this.forwards.reset(hierarchy.firstEdge.length);
    this.backwards.reset(hierarchy.firstEdge.length);
    this.chain.length = this.ways.length = this.spent.length = 0;
    this.meeting = NONE;
    this.hierarchy = hierarchy;
    this.costs = costs;
    this.goal = goal;
    this.total = Infinity;
    this.mostCost = mostCost * UNITS_PER_METRE;
  }

  /** Floods the chunk that holds a node, and returns that chunk's number in the hierarchy. */
  private flood(flood: ChunkFlood, { grid, x, y, polygon }: GraphNode): number {
    const layer = this.costs.graph.layers[grid][this.costs.agent.layer];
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

  private search(spreadsFromGoal: boolean): void {
    const { forwards, backwards } = this;
    for (let steps = 0; forwards.open.size > 0 && forwards.open.least < this.total; ) {
      const entrance = forwards.open.pop();
      // Whatever the search from the goal has not closed is at least this far from it.
      const radius = backwards.open.size > 0 ? backwards.open.least : Infinity;
      if (forwards.isClosed[entrance] || forwards.cost[entrance] + radius >= this.total) continue;
      this.expand(forwards, entrance);
      if (!spreadsFromGoal || ++steps % STEPS_PER_BACKWARD_STEP !== 0 || radius === Infinity) continue;
      const next = backwards.open.pop();
      if (!backwards.isClosed[next]) this.expand(backwards, next);
    }
  }

  private expand(frontier: Frontier, from: number): void {
    const { cost } = frontier;
    const { firstEdge, edgeEnd, edgeCost, edgeWay } = this.hierarchy;
    const hasPortals = this.costs.graph.portals.length > 0;
    const reversal = frontier === this.forwards ? 0 : 1;
    const spent = cost[from];
    const end = firstEdge[from + 1];
    frontier.isClosed[from] = 1;
    this.work += Work.Entrance + ((end - firstEdge[from]) >> Work.EdgesShift);
    for (let edge = firstEdge[from]; edge < end; edge++) {
      const to = edgeEnd[edge];
      if (spent + edgeCost[edge] >= cost[to] || (hasPortals && isWrongWay(edgeWay[edge] ^ reversal))) continue;
      if (reversal === 0) this.reach(to, from, edge, spent + edgeCost[edge]);
      else this.reachBackwards(to, from, edge, spent + edgeCost[edge]);
    }
  }

  private reach(entrance: number, parent: number, edge: number, cost: number): void {
    const { forwards } = this;
    if (forwards.cost[entrance] === Infinity) forwards.rest[entrance] = this.leastToGoal(entrance);
    if (!forwards.improve(entrance, parent, edge, cost)) return;
    this.meetAt(entrance);
    const rest = forwards.rest[entrance];
    if (cost + rest <= this.mostCost) forwards.open.push(entrance, cost + HEURISTIC_WEIGHT * rest);
  }

  private reachBackwards(entrance: number, parent: number, edge: number, cost: number): void {
    if (!this.backwards.improve(entrance, parent, edge, cost)) return;
    this.meetAt(entrance);
    this.backwards.open.push(entrance, cost);
  }

  private meetAt(entrance: number): void {
    const total = this.forwards.cost[entrance] + this.backwards.cost[entrance];
    this.work += Work.Push;
    if (total >= this.total) return;
    this.total = total;
    this.meeting = entrance;
  }

  private gatherChain(): void {
    const { forwards, backwards, chain, ways, spent, meeting } = this;
    const { edgeWay } = this.hierarchy;
    for (let entrance = meeting; entrance !== NONE; entrance = forwards.parent[entrance]) chain.push(entrance);
    for (const entrance of chain.reverse()) {
      ways.push(forwards.parent[entrance] === NONE ? 0 : edgeWay[forwards.arrival[entrance]]);
      spent.push(forwards.cost[entrance]);
    }
    for (let from = meeting; backwards.parent[from] !== NONE; from = backwards.parent[from]) {
      chain.push(backwards.parent[from]);
      // The lowest bit of a way is its direction.
      ways.push(edgeWay[backwards.arrival[from]] ^ 1);
      spent.push(this.total - backwards.cost[backwards.parent[from]]);
    }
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

  private nodeIn(flood: ChunkFlood, entrance: number): number {
    const { entrances } = this.hierarchy;
    const at = entrance * ENTRANCE_FIELDS;
    return flood.nodeAt(entrances[at + 1], entrances[at + 2], entrances[at + 3]);
  }
}
