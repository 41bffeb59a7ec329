import type { Slab } from "@populace/core";
import { BODY_FIELDS, type PathQuery, writeBodies } from "../../paths/path.js";
import { Field, writeSettings } from "../../search/path-job.js";

/** A point of a mesh, and the polygon that holds it. */
export interface MeshPoint {
  readonly polygon: number;
  readonly x: number;
  readonly y: number;
}

/** A job on a mesh is laid out as one on grids is, but for these, which take the place of its two ends. */
export const enum MeshField {
  Surface = 7,
  /** Where the body is, which may be just off the polygons that it can use. */
  FromX,
  FromY,
  FromZ,
  StartPolygon,
  StartX,
  StartY,
  GoalPolygon,
  GoalX,
  GoalY,
}

export function encodeMeshJob(slab: Slab, query: PathQuery, start: MeshPoint, goal: MeshPoint): Float64Array {
  const { from, blockingBodies: bodies } = query;
  const job = slab.take(Field.BlockingBodies + (bodies?.length ?? 0) * BODY_FIELDS);
  if (bodies) writeBodies(bodies, job, Field.BlockingBodies);
  writeSettings(job, query);
  job[MeshField.Surface] = from.surface;
  job[MeshField.FromX] = from.x;
  job[MeshField.FromY] = from.y;
  job[MeshField.FromZ] = from.z;
  job[MeshField.StartPolygon] = start.polygon;
  job[MeshField.StartX] = start.x;
  job[MeshField.StartY] = start.y;
  job[MeshField.GoalPolygon] = goal.polygon;
  job[MeshField.GoalX] = goal.x;
  job[MeshField.GoalY] = goal.y;
  return job;
}
