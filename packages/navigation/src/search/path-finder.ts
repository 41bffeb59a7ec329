import { type Kernel, type KernelFactory, Slab } from "@populace/core";
import type { AgentProfile } from "../barrier.js";
import type { Endpoint, Graph } from "../graph/graph.js";
import { penaltyAt } from "../graph/links.js";
import type { PathQuery } from "../paths/path.js";
import { BODY_FIELDS, graphWithBodies } from "./blocking-bodies.js";
import { Flood, guessSpot, WALK_PER_RANGE } from "./flood.js";
import { Route } from "./route.js";
import { Search } from "./search.js";

/** A path found may cost this much more than the cheapest, before smoothing. It saves most of a long search. */
const HEURISTIC_WEIGHT = 1.04;
const WORK_PER_JOB = 100;

const enum Field {
  AgentProfile,
  Radius,
  Range,
  /** Negative for a search to a goal. */
  Roll,
  MostCost,
  Start,
  Goal = Start + 6,
  /** To the end of the job. */
  BlockingBodies = Goal + 6,
}

export function encodeJob(slab: Slab, query: PathQuery, start: Endpoint, goal: Endpoint): Float64Array {
  const bodies = query.blockingBodies;
  const job = slab.take(Field.BlockingBodies + (bodies?.length ?? 0) * BODY_FIELDS);
  if (bodies)
    job.set(
      bodies.flatMap(({ surface, x, y, radius }) => [surface, x, y, radius]),
      Field.BlockingBodies,
    );
  job[Field.AgentProfile] = query.agent.index;
  job[Field.Radius] = query.radius;
  job[Field.Range] = query.range;
  job[Field.Roll] = query.kind === "random" ? query.roll : -1;
  job[Field.MostCost] = query.mostCost ?? Infinity;
  writeEndpoint(job, Field.Start, start);
  writeEndpoint(job, Field.Goal, goal);
  return job;
}

function writeEndpoint(job: Float64Array, at: number, spot: Endpoint): void {
  job[at] = spot.grid;
  job[at + 1] = spot.x;
  job[at + 2] = spot.y;
  job[at + 3] = spot.polygon;
  job[at + 4] = spot.pointX;
  job[at + 5] = spot.pointY;
}

function readEndpoint(job: Float64Array, at: number): Endpoint {
  return {
    grid: job[at] | 0,
    x: job[at + 1] | 0,
    y: job[at + 2] | 0,
    polygon: job[at + 3] | 0,
    pointX: job[at + 4],
    pointY: job[at + 5],
  };
}

/** Answers one job. The output is the work done and then, if there is a path, its length and its points. */
export class PathFinder implements Kernel<Graph> {
  readonly search: Search = new Search();
  private readonly flood = new Flood();
  private readonly route = new Route();
  private readonly outputs = new Slab();
  private graph!: Graph;
  // The job being answered.
  private agent!: AgentProfile;
  private radius = 0.5;
  private start!: Endpoint;

  share(graph: Graph): void {
    this.graph = graph;
    this.search.nodes.keepOnly(graph.grids);
    this.flood.keepOnly(graph.grids);
  }

  run(job: Float64Array): Float64Array {
    this.agent = this.graph.agentProfiles[job[Field.AgentProfile]];
    this.radius = job[Field.Radius];
    this.start = readEndpoint(job, Field.Start);
    this.search.work = 0;
    this.flood.work = 0;
    if (job[Field.Roll] >= 0) return this.output(this.randomPath(job[Field.Range], job[Field.Roll]));
    const goal = readEndpoint(job, Field.Goal);
    const mostCost = job[Field.MostCost];
    if (job.length > Field.BlockingBodies)
      return this.output(this.pathRound(job.subarray(Field.BlockingBodies), goal, mostCost));
    if (mostCost === Infinity) return this.output(this.pathTo(goal));
    return this.output(this.connect(goal, 1, mostCost) ? this.route.finish(goal) : []);
  }

  /** Empty if there is none. */
  private pathTo(goal: Endpoint): readonly number[] {
    // Jump point search is proven complete only for a heuristic that never overestimates.
    return this.connect(goal, HEURISTIC_WEIGHT) || this.connect(goal, 1) ? this.route.finish(goal) : [];
  }

  /** With no way round the blocking bodies and no limit on the cost, it is the plain path: they may yet move. */
  private pathRound(bodies: Float64Array, goal: Endpoint, mostCost: number): readonly number[] {
    const { graph: shared, agent } = this;
    const [graph, work] = graphWithBodies(shared, bodies, this.start, goal, agent.size);
    this.search.work += work;
    this.graph = graph;
    const isFound = penaltyAt(graph, agent, goal) < Infinity && this.connect(goal, 1, mostCost);
    this.graph = shared;
    if (isFound) return this.route.finish(goal);
    return mostCost === Infinity ? this.pathTo(goal) : [];
  }

  /** A random spot in range is mostly a short walk away, and one search shows it; only if not is there a flood. */
  private randomPath(range: number, roll: number): readonly number[] {
    const { graph, agent, start } = this;
    const guess = guessSpot(graph, agent, start, range, roll);
    if (guess && this.connect(guess, HEURISTIC_WEIGHT, range * WALK_PER_RANGE)) return this.route.finish(guess);
    return this.pathTo(this.flood.pick(graph, agent, start, range, (roll * 0x100000) % 1));
  }

  /** Leaves the way from the start to the goal in `route`, if there is one. */
  private connect(goal: Endpoint, weight: number, mostCost?: number): boolean {
    const { graph, search, route, agent, start } = this;
    search.heuristic.aim(graph, goal, agent.size);
    route.begin(graph, this.radius, start);
    if (start.grid === goal.grid && !search.heuristic.favoursPortal(start) && route.leadsStraightTo(goal)) return true;
    const last = search.find(graph, agent, start, goal, weight, mostCost);
    if (last >= 0) route.follow(search.nodes, last, agent.size);
    return last >= 0;
  }

  private output(path: readonly number[]): Float64Array {
    const output = this.outputs.take(path.length + 1);
    output[0] = WORK_PER_JOB + this.search.work + this.flood.work;
    for (let i = 0; i < path.length; i++) output[i + 1] = path[i];
    return output;
  }
}

export const pathKernel: KernelFactory<Graph> = { name: "paths", create: () => new PathFinder() };
