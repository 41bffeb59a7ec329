import { z } from "zod";
import { flag, int, number, type TypeOf, text } from "./schema-types.js";

/** What a player needs, besides the entity and the map, to predict its own body. */
export const bodyMotion = z.object({
  /** The body's id, and that of the grid or mesh that it collides with. */
  id: int,
  grid: text.nullable(),
  /** Its top speed in metres a second, or 0 while it cannot walk. */
  speed: number,
  /** The direction that `drive` holds, no longer than 1. */
  dx: number,
  dy: number,
  /** The velocity that it drives itself at, before walls and pushes. It is 0 while `steered`. */
  vx: number,
  vy: number,
  climbing: flag,
  /** The kinds of ground that stop it, with bit 1 for the first of the map's. Bit 0 alone means that it flies. */
  barred: int.optional(),
  /** The server is moving it, as after a `goto`. */
  steered: flag,
});
export type BodyMotion = TypeOf<typeof bodyMotion>;
