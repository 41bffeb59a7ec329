import { type Kernel, type KernelFactory, Slab } from "@populace/core";
import type { AgentProfile } from "../barrier.js";
import type { Graph, Spot } from "../graph/graph.js";
import { penaltyAt } from "../graph/links.js";
import type { PathQuery } from "../paths/path.js";
import { pluggedGraph } from "./blocking-bodies.js";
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
  Start,
  Goal = Start + 6,
  /** To the end of the job. */
  Plugs = Goal + 6,
}

export function encodeJob(slab: Slab, query: PathQuery, start: Spot, goal: Spot): Float64Array {
  const job = slab.take(Field.Plugs + (query.plugs?.length ?? 0));
  if (query.plugs) job.set(query.plugs, Field.Plugs);
  job[Field.AgentProfile] = query.agentProfile.index;
  job[Field.Radius] = query.radius;
  job[Field.Range] = query.range;
  job[Field.Roll] = query.kind === "random" ? query.roll : -1;
  writeSpot(job, Field.Start, start);
  writeSpot(job, Field.Goal, goal);
  return job;
}

function writeSpot(job: Float64Array, at: number, spot: Spot): void {
  job[at] = spot.grid;
  job[at + 1] = spot.x;
  job[at + 2] = spot.y;
  job[at + 3] = spot.polygon;
  job[at + 4] = spot.pointX;
  job[at + 5] = spot.pointY;
}

function readSpot(job: Float64Array, at: number): Spot {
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

  share(graph: Graph): void {
    this.graph = graph;
    this.search.nodes.keepOnly(graph.grids);
    this.flood.keepOnly(graph.grids);
  }

  run(job: Float64Array): Float64Array {
    const agentProfile = this.graph.agentProfiles[job[Field.AgentProfile]];
    const start = readSpot(job, Field.Start);
    const radius = job[Field.Radius];
    this.search.work = 0;
    this.flood.work = 0;
    if (job.length > Field.Plugs)
      return this.output(
        this.pathRound(job.subarray(Field.Plugs), agentProfile, radius, start, readSpot(job, Field.Goal)),
      );
    return this.output(
      job[Field.Roll] < 0
        ? this.pathTo(agentProfile, radius, start, readSpot(job, Field.Goal))
        : this.randomPath(agentProfile, radius, start, job[Field.Range], job[Field.Roll]),
    );
  }

  /** Empty if there is none. */
  private pathTo(agentProfile: AgentProfile, radius: number, start: Spot, goal: Spot): readonly number[] {
    // Jump point search is proven complete only for an estimate that never overshoots.
    const isFound =
      this.connect(agentProfile, radius, start, goal, HEURISTIC_WEIGHT) ||
      this.connect(agentProfile, radius, start, goal, 1);
    return isFound ? this.route.finish(goal) : [];
  }

  /** With no way round the plugs, it is the plain path: they may yet move. */
  private pathRound(
    plugs: Float64Array,
    agentProfile: AgentProfile,
    radius: number,
    start: Spot,
    goal: Spot,
  ): readonly number[] {
    const shared = this.graph;
    const { graph, work } = pluggedGraph(shared, plugs, start, agentProfile.size);
    this.search.work += work;
    this.graph = graph;
    const isFound =
      penaltyAt(graph, agentProfile, goal) < Infinity && this.connect(agentProfile, radius, start, goal, 1);
    this.graph = shared;
    return isFound ? this.route.finish(goal) : this.pathTo(agentProfile, radius, start, goal);
  }

  /** A random spot in range is mostly a short walk away, and one search shows it; only if not is there a flood. */
  private randomPath(
    agentProfile: AgentProfile,
    radius: number,
    start: Spot,
    range: number,
    roll: number,
  ): readonly number[] {
    const { graph } = this;
    const guess = guessSpot(graph, agentProfile, start, range, roll);
    if (guess && this.connect(agentProfile, radius, start, guess, HEURISTIC_WEIGHT, range * WALK_PER_RANGE)) {
      return this.route.finish(guess);
    }
    return this.pathTo(
      agentProfile,
      radius,
      start,
      this.flood.pick(graph, agentProfile, start, range, (roll * 0x100000) % 1),
    );
  }

  /** Leaves the way from start to goal in `route`, if there is one. */
  private connect(
    agentProfile: AgentProfile,
    radius: number,
    start: Spot,
    goal: Spot,
    weight: number,
    mostCost?: number,
  ): boolean {
    const { graph, search, route } = this;
    search.heuristic.aim(graph, goal, agentProfile.size);
    route.begin(graph, radius, start);
    if (start.grid === goal.grid && !search.heuristic.favoursPortal(start) && route.leadsStraightTo(goal)) return true;
    const last = search.find(graph, agentProfile, start, goal, weight, mostCost);
    if (last >= 0) route.follow(search.nodes, last, agentProfile.size);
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
