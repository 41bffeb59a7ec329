import { z } from "zod";
import { flag, int, number, text } from "./schema-types.js";

/** `facing` is in radians clockwise from +x, from 0 up to 2π. */
export const entityMove = z.object({ id: int, x: number, y: number, facing: number });
export type EntityMove = z.infer<typeof entityMove>;

/** The fields that change less often than the position. */
export const entityStatus = z.object({
  /** Null, like `life`, for what cannot be hurt. */
  health: number.nullable(),
  life: z.enum(["alive", "critical", "dead"]).nullable(),
  task: text.nullable(),
  /** One character for a text map. */
  glyph: text,
  /** 0 for what has no body. */
  radius: number,
  anchored: flag,
  /** Its pose or motion, if its brain has any. */
  activity: text.nullable(),
  /** Metres above the floor. */
  altitude: number,
});
export type EntityStatus = z.infer<typeof entityStatus>;

export const entityState = z.object({ ...entityMove.shape, name: text.nullable(), proto: text, ...entityStatus.shape });
export type EntityState = z.infer<typeof entityState>;

export type EntityChange = { id: number } & Partial<EntityStatus>;
