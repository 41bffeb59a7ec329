import type { Kernel, KernelFactory } from "@populace/core";
import { Flood } from "./flood.js";
import type { Graph, Spot } from "./graph.js";
import type { PathQuery } from "./path.js";
import { Route } from "./route.js";
import { Search } from "./search.js";

/** A path found may cost this much more than the cheapest, before smoothing. It saves most of a long search. */
const ESTIMATE_WEIGHT = 1.04;
const WORK_PER_JOB = 100;

enum Field {
  Traveller,
  Radius,
  Range,
  /** Negative for a search to a goal. */
  Roll,
  Start,
  Goal = Start + 6,
  Count = Goal + 6,
}

export function encodeJob(query: PathQuery, start: Spot, goal: Spot): Float64Array {
  const job = new Float64Array(Field.Count);
  job[Field.Traveller] = query.traveller.index;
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
  private graph!: Graph;

  share(graph: Graph): void {
    this.graph = graph;
    this.search.nodes.keepOnly(graph.grids);
    this.flood.keepOnly(graph.grids);
  }

  run(job: Float64Array): Float64Array {
    const { graph, search, flood, route } = this;
    const traveller = graph.travellers[job[Field.Traveller]];
    const start = readSpot(job, Field.Start);
    search.work = 0;
    flood.work = 0;
    const roll = job[Field.Roll];
    const goal = roll < 0 ? readSpot(job, Field.Goal) : flood.pick(graph, traveller, start, job[Field.Range], roll);
    search.estimate.aim(graph, goal, traveller.size);
    route.begin(graph, job[Field.Radius], start);
    if (start.grid !== goal.grid || search.estimate.favoursPortal(start) || !route.leadsStraightTo(goal)) {
      let last = search.find(graph, traveller, start, goal, ESTIMATE_WEIGHT);
      // Jump point search is proven complete only for an estimate that never overshoots.
      if (last < 0) last = search.find(graph, traveller, start, goal, 1);
      if (last < 0) return Float64Array.of(search.work);
      route.follow(search.nodes, last, traveller.size);
    }
    const path = route.finish(goal);
    const output = new Float64Array(path.length + 1);
    output[0] = WORK_PER_JOB + search.work + flood.work;
    output.set(path, 1);
    return output;
  }
}

export const pathKernel: KernelFactory<Graph> = { name: "paths", create: () => new PathFinder() };
