import { z } from "zod";
import { int, number, type TypeOf } from "./schema-types.js";

/** Something in flight. It flies straight at a steady speed, so it is sent once, with where it was at `tick`. */
export const projectileState = z.object({
  /** Counted apart from entities' ids, and for each client. */
  id: int,
  kind: z.enum(["shot", "thrown", "grenade"]),
  /** The entity that is flying. A shot is none. */
  entity: int.nullable(),
  /** Who launched it, if the client was being told of that entity when it first saw this. */
  by: int.nullable(),
  tick: int,
  x: number,
  y: number,
  /** Metres a second. */
  vx: number,
  vy: number,
  /** The height of the floor that it flies over, and how fast that rises. Each is left out when it is 0. */
  z: number.optional(),
  vz: number.optional(),
});
export type ProjectileState = TypeOf<typeof projectileState>;

export const projectileChanges = z.object({
  /** Those that have landed, hit something or gone out of view. */
  removedProjectiles: z.array(int).optional(),
  addedProjectiles: z.array(projectileState).optional(),
});
export type ProjectileChanges = TypeOf<typeof projectileChanges>;
