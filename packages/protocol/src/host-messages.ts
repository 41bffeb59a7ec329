import { z } from "zod";
import { bytes, flag, int, message, number, type TypeOf, text } from "./schema-types.js";

/** A host's own id for an entity; or, if it has given none, the entity's name or `#12`. */
const entityRef = z.union([int, text]);

/** Answers a host's hello. A report follows. */
export const welcome = message("welcome", {
  version: int,
  /** The secret with which the host resumes its session. */
  session: text,
  /** The `seq` of the last update that the session has received, or 0. */
  applied: int,
  tick: int,
  tickRate: number,
  lockstep: flag,
  /** The entities that already have a host's ids. */
  ids: z.array(entityRef),
});

const hostEvent = z.looseObject({
  tick: int,
  type: text,
  entity: entityRef.nullable(),
  request: int.optional().describe("Of `request` and `cancel`."),
  operator: text.optional().describe("Of `request`."),
  fields: z.record(text, z.unknown()).optional().describe("Of `request`."),
});

/** All that has happened since the previous report. */
export const report = message("report", {
  n: int,
  tick: int,
  applied: int,
  paused: flag,
  /** The entries that could not be applied. `at` is a path such as `entities[2].x`, or empty for the whole update. */
  problems: z.array(z.object({ seq: int, at: text, message: text })),
  events: z.array(hostEvent),
  /** The bodies whose motion has changed. The first report after a welcome has them all. */
  moves: z.array(
    z
      .tuple([entityRef, number, number, number, number, number, number.optional()])
      .describe("id, x, y, facing, vx, vy, and z in a world with heights"),
  ),
  /** If the hello asked for it, bodies with numeric ids are here instead, as records of six float64s. */
  packedMoves: bytes.optional(),
  /** In a world with heights: the z of each of those records, as a float64. */
  packedHeights: bytes.optional(),
});
export type Report = TypeOf<typeof report>;
