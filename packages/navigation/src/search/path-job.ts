import type { Slab } from "@populace/core";
import type { Endpoint } from "../graph/graph.js";
import { BODY_FIELDS, type PathQuery, POINT_FIELDS, writeBodies } from "../paths/path.js";
import { Work } from "./work.js";

/** A request whose goal is no further than this in a straight line is a short one, until its search shows otherwise. */
export const SHORT_METRES = 32;

/** The numbers of a job's input. */
export const Field = {
  AgentProfile: 0,
  Radius: 1,
  Range: 2,
  /** Negative for a search to a goal. */
  Roll: 3,
  MostCost: 4,
  /** 1 if it is to be put off as soon as it turns out to be no short search. */
  IsHurried: 5,
  /** 1 if the agent profile's hierarchy is up to date. */
  HasHierarchy: 6,
  Start: 7,
  Goal: 13,
  /** To the end of the job. */
  BlockingBodies: 19,
} as const;

/** The numbers of a job's output. Only one that has found a path has the last two. */
export const Output = { Outcome: 0, Work: 1, Length: 2, Points: 3 } as const;

export const Outcome = { Found: 0, NoPath: 1, PutOff: 2, NeedsHierarchy: 3 } as const;
export type Outcome = (typeof Outcome)[keyof typeof Outcome];

export function encodeJob(slab: Slab, query: PathQuery, start: Endpoint, goal: Endpoint): Float64Array {
  const bodies = query.blockingBodies;
  const job = slab.take(Field.BlockingBodies + (bodies?.length ?? 0) * BODY_FIELDS);
  if (bodies) writeBodies(bodies, job, Field.BlockingBodies);
  writeSettings(job, query);
  writeEndpoint(job, Field.Start, start);
  writeEndpoint(job, Field.Goal, goal);
  return job;
}

export function writeSettings(job: Float64Array, query: PathQuery): void {
  job[Field.AgentProfile] = query.agent.index;
  job[Field.Radius] = query.radius;
  job[Field.Range] = query.range;
  job[Field.Roll] = query.kind === "random" ? query.roll : -1;
  job[Field.MostCost] = query.mostCost ?? Infinity;
}

/** `work` is that of the searches. `route` is read only if the outcome is `Found`. */
export function encodeOutput(
  slab: Slab,
  outcome: Outcome,
  work: number,
  route: { readonly points: Float64Array; readonly size: number; readonly length: number },
): Float64Array {
  const size = outcome === Outcome.Found ? route.size : 0;
  const output = slab.take(Output.Points + size);
  output[Output.Outcome] = outcome;
  output[Output.Work] = Work.Job + work + (size / POINT_FIELDS) * Work.Point;
  output[Output.Length] = size > 0 ? route.length : 0;
  for (let at = 0; at < size; at++) output[Output.Points + at] = route.points[at];
  return output;
}

function writeEndpoint(job: Float64Array, at: number, spot: Endpoint): void {
  job[at] = spot.grid;
  job[at + 1] = spot.x;
  job[at + 2] = spot.y;
  job[at + 3] = spot.polygon;
  job[at + 4] = spot.pointX;
  job[at + 5] = spot.pointY;
}

export function readEndpoint(job: Float64Array, at: number): Endpoint {
  return {
    grid: job[at] | 0,
    x: job[at + 1] | 0,
    y: job[at + 2] | 0,
    polygon: job[at + 3] | 0,
    pointX: job[at + 4],
    pointY: job[at + 5],
  };
}
