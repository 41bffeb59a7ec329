import type { Place, Point3 } from "@populace/core";
import type { AgentProfile } from "../barrier.js";
import type { PathQuery } from "./path.js";

/** A request that is ready to be searched for. */
export interface Job {
  readonly agent: AgentProfile;
  readonly status: "found" | "partial";
  readonly input: Float64Array;
  /** Set by a `Router`, for the jobs that it must run. */
  readonly parts?: unknown;
}

/** A point that a search reached, and the cost of getting there. */
export interface Reached extends Point3 {
  readonly cost: number;
}

/** Answers the requests that the graph of grids cannot. The queue knows it only by this, so a program without meshes has none of their code. */
export interface Router {
  /** What finding the ends of paths has taken. */
  work: number;
  /** For drawing: runs its searches apart from the world's, and gives what they reach. */
  explore(job: Job, onGrids: (job: Job) => Reached[]): Reached[];
  handles(query: PathQuery): boolean;
  /** Both give undefined if nothing within `range` of the goal can be reached. */
  endOf(query: PathQuery, range: number): Place | undefined;
  prepare(query: PathQuery, range: number, status: Job["status"]): Job | undefined;
  /** Some of the jobs may be the grids' own. */
  run(jobs: readonly Job[], runOnGrids: (jobs: readonly Job[]) => Float64Array[]): Float64Array[];
}
