import { type Kernel, type KernelFactory, length, Slab } from "@populace/core";
import { expectingShutDoors } from "../barrier.js";
import { CellCosts } from "../graph/cell-costs.js";
import type { Endpoint, Graph, GraphNode, Hierarchy } from "../graph/graph.js";
import { penaltyAt } from "../graph/links.js";
import { CHUNK_TILES, type Grid, worldX, worldY } from "../grid/grid.js";
import { HierarchySearch } from "../hierarchy/hierarchy-search.js";
import { BODY_FIELDS } from "../paths/path.js";
import { BodyOverlay, hasBodyNear } from "./blocking-bodies.js";
import { costAtStart, Flood, guessSpot, WALK_PER_RANGE } from "./flood.js";
import { HEURISTIC_WEIGHT } from "./heuristic.js";
import { encodeOutput, Field, Outcome, readEndpoint, SHORT_METRES } from "./path-job.js";
import { Route } from "./route.js";
import { GAVE_UP, NO_PATH, Search } from "./search.js";
import { Work } from "./work.js";

/** A short search ends within this much work. Among furniture, one that does not is left to the hierarchy. */
export const SHORT_SEARCH_WORK = 3_000;
/** Across bare floor jumps are as quick as the hierarchy and find better paths, so they are given this much. */
export const LONG_SEARCH_WORK = 32_000;
/** A search whose cost is limited to this stays small, and is always made cell by cell, so that the limit is exact. */
const EXACT_METRES = 64;
/** An edge of the hierarchy that passes a body has both its ends this near to it. */
const EDGE_METRES = 1.5 * CHUNK_TILES;

/** Answers one job: see `path-job.ts` for its input and output. */
export class PathFinder implements Kernel<Graph> {
  private readonly search = new Search();
  private readonly farSearch = new HierarchySearch();
  private readonly flood = new Flood();
  private readonly overlay = new BodyOverlay();
  private readonly route = new Route();
  private readonly outputs = new Slab();
  private graph!: Graph;
  /** By agent profile: its costs, and those by which its hierarchy was built. */
  private costsOf: { near: CellCosts; far: CellCosts }[] = [];
  // The job being answered.
  private job!: Float64Array;
  private costs!: CellCosts;
  private start!: Endpoint;

  share(graph: Graph): void {
    this.graph = graph;
    this.costsOf = [];
    this.search.nodes.keepOnly(graph.grids);
    this.flood.keepOnly(graph.grids);
    this.overlay.keepOnly(graph.grids);
  }

  run(job: Float64Array): Float64Array {
    const { graph, search, farSearch, flood, route } = this;
    const agent = graph.agentProfiles[job[Field.AgentProfile]];
    this.costsOf[agent.index] ??= {
      near: new CellCosts(graph, agent),
      far: new CellCosts(graph, expectingShutDoors(agent)),
    };
    this.costs = this.costsOf[agent.index].near;
    this.job = job;
    this.start = readEndpoint(job, Field.Start);
    search.nodes.reset();
    farSearch.reset();
    search.work = search.heuristic.work = farSearch.work = flood.work = route.leg.work = 0;
    const outcome = this.answer();
    const searches = search.work + search.heuristic.work + farSearch.work + flood.work + route.leg.work;
    const bodies = ((job.length - Field.BlockingBodies) / BODY_FIELDS) * Work.BlockingBody;
    return encodeOutput(this.outputs, outcome, searches + bodies, route);
  }

  /** For drawing: the nodes that the last job's last searches reached, and at what cost. */
  reached(): { node: GraphNode; cost: number }[] {
    const { farSearch } = this;
    const { nodes } = this.search;
    return [
      ...Array.from({ length: nodes.count }, (_, node) => ({ node: nodes.nodeAt(node), cost: nodes.cost[node] })),
      ...farSearch.reached(),
    ].filter(({ cost }) => cost < Infinity);
  }

  private answer(): Outcome {
    const { job } = this;
    if (job[Field.Roll] >= 0) return this.randomPath(job[Field.Range], job[Field.Roll]);
    const goal = readEndpoint(job, Field.Goal);
    const mostCost = job[Field.MostCost];
    if (job.length === Field.BlockingBodies)
      return mostCost === Infinity ? this.pathTo(goal) : this.connect(goal, 1, mostCost);
    const outcome = this.pathRound(job.subarray(Field.BlockingBodies), goal, mostCost);
    // With no way round the blocking bodies and no limit on the cost, it is the plain path: they may yet move.
    return outcome === Outcome.NoPath && mostCost === Infinity ? this.pathTo(goal) : outcome;
  }

  private pathTo(goal: Endpoint): Outcome {
    const outcome = this.connect(goal, HEURISTIC_WEIGHT, Infinity);
    // Jump point search is proven complete only for a heuristic that never overestimates.
    return outcome === Outcome.NoPath ? this.connect(goal, 1, Infinity) : outcome;
  }

  /**
   * A random spot in range is mostly a short walk away, and one search shows it; only if not is there a flood.
   * The flood takes no one-way link, so there is always a way back from the spot.
   */
  private randomPath(range: number, roll: number): Outcome {
    const { graph, costs, start } = this;
    const guess = guessSpot(graph, costs.agent, start, range, roll);
    const outcome = guess
      ? this.connect(guess, HEURISTIC_WEIGHT, range * WALK_PER_RANGE * costAtStart(costs, start))
      : Outcome.NoPath;
    if (outcome === Outcome.Found ? !this.route.isOneWay : outcome !== Outcome.NoPath) return outcome;
    return this.pathTo(this.flood.pick(costs, start, range, (roll * 0x100000) % 1));
  }

  /** By jumps if they will do, and otherwise over the hierarchy. */
  private connect(goal: Endpoint, weight: number, mostCost: number): Outcome {
    const { graph, route, farSearch } = this;
    const byJumps = this.jumpTo(graph, goal, weight, mostCost);
    if (byJumps !== undefined) return byJumps;
    const outcome = this.searchHierarchy(goal, mostCost);
    if (outcome !== Outcome.Found) return outcome;
    farSearch.lead(route);
    route.finish(goal);
    return outcome;
  }

  /** The hierarchy knows nothing of bodies. So a far path goes round them by jumps, and joins the plain one beyond them. */
  private pathRound(bodies: Float64Array, goal: Endpoint, mostCost: number): Outcome {
    const { search, farSearch, route, costs, start } = this;
    const graph = this.overlay.over(this.graph, bodies, start, goal, costs.agent);
    if (penaltyAt(graph, costs.agent, goal) === Infinity) return Outcome.NoPath;
    const byJumps = this.jumpTo(graph, goal, 1, mostCost);
    if (byJumps !== undefined) return byJumps;
    const outcome = this.searchHierarchy(goal, mostCost);
    if (outcome !== Outcome.Found) return outcome;
    const { chain } = farSearch;
    const place =
      chain.findLastIndex((entrance) => hasBodyNear(graph, bodies, farSearch.nodeOf(entrance), EDGE_METRES)) + 1;
    const joinsChain = place < chain.length;
    const end = joinsChain ? farSearch.nodeOf(chain[place]) : goal;
    const beyond = joinsChain ? farSearch.costBeyond(place) : 0;
    search.heuristic.aim(graph, start, end, costs.agent);
    search.mostWork = search.mostWorkInClutter = search.work + LONG_SEARCH_WORK;
    const last = search.find(graph, costs, start, end, 1, mostCost - beyond);
    if (last < 0) return Outcome.NoPath;
    route.follow(search.nodes, last, costs.agent.size);
    if (joinsChain) farSearch.leadFrom(place, route);
    route.finish(goal);
    return Outcome.Found;
  }

  /** Begins the route, and finishes it by a straight line or jump point search. Undefined if that is work for the hierarchy. */
  private jumpTo(graph: Graph, goal: Endpoint, weight: number, mostCost: number): Outcome | undefined {
    const { search, route, costs, start, job } = this;
    search.heuristic.aim(graph, start, goal, costs.agent);
    route.begin(graph, costs, job[Field.Radius], start);
    if (search.heuristic.favoursPortal(start) || !route.leadsStraightTo(goal)) {
      const isExact = mostCost <= EXACT_METRES;
      const isShort = this.distanceTo(goal) <= SHORT_METRES;
      if (!search.heuristic.isSharp && !isShort && !isExact) return undefined;
      this.limitWork(isExact, isShort);
      const last = search.find(graph, costs, start, goal, weight, mostCost);
      if (last === NO_PATH) return Outcome.NoPath;
      if (last === GAVE_UP) return undefined;
      route.follow(search.nodes, last, costs.agent.size);
    }
    route.finish(goal);
    return Outcome.Found;
  }

  private limitWork(isExact: boolean, isShort: boolean): void {
    const { search } = this;
    const most = this.job[Field.IsHurried] ? SHORT_SEARCH_WORK : Infinity;
    search.mostWork = Math.min(most, isExact ? Infinity : search.work + LONG_SEARCH_WORK);
    search.mostWorkInClutter = Math.min(most, isExact ? Infinity : search.work + (isShort ? SHORT_SEARCH_WORK : 0));
  }

  private searchHierarchy(goal: Endpoint, mostCost: number): Outcome {
    const { job } = this;
    if (job[Field.IsHurried]) return Outcome.PutOff;
    if (!job[Field.HasHierarchy]) return Outcome.NeedsHierarchy;
    const { index } = this.costs.agent;
    const hierarchy = this.graph.hierarchies[index] as Hierarchy;
    return this.farSearch.find(hierarchy, this.costsOf[index].far, this.start, goal, mostCost)
      ? Outcome.Found
      : Outcome.NoPath;
  }

  /** From the start, in a straight line. */
  private distanceTo({ grid, pointX, pointY }: Endpoint): number {
    const { start } = this;
    if (grid === start.grid) return length(pointX - start.pointX, pointY - start.pointY);
    const [from, to] = [this.graph.grids[start.grid] as Grid, this.graph.grids[grid] as Grid];
    const dx = worldX(to, pointX, pointY) - worldX(from, start.pointX, start.pointY);
    return length(dx, worldY(to, pointX, pointY) - worldY(from, start.pointX, start.pointY));
  }
}

export const pathKernel: KernelFactory<Graph> = { name: "paths", create: () => new PathFinder() };
