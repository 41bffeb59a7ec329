import { z } from "zod";
import { flag, int, number, type TypeOf, text } from "./schema-types.js";

/** `facing` is in radians clockwise from +x, from 0 up to 2π. */
export const entityMove = z.object({
  id: int,
  x: number,
  y: number,
  /** The height of its floor. A whole entity leaves it out when it is 0, and a move when it has not changed. */
  z: number.optional(),
  facing: number,
});
export type EntityMove = z.infer<typeof entityMove>;

/** What an anchored entity fills, and bodies cannot walk through. */
const solid = z.object({
  /** The id of its grid or mesh. */
  grid: text,
  /** x, y, width and height, in that grid's coordinates. A mesh's are the world's. */
  area: z.tuple([number, number, number, number]),
  /** On a mesh, the area is turned about its middle by so many radians, clockwise. */
  turn: number.optional(),
  /** A body that is climbing passes over it. */
  climbable: flag,
});
export type Solid = TypeOf<typeof solid>;

/** The replicated fields of a game's components, by component and then by field. */
const components = z.record(text, z.record(text, z.unknown()));
export type Components = TypeOf<typeof components>;

/** The fields that change less often than the position. */
const entityStatus = z.object({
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

/** An entity as it is sent. Most are not solid and have no components, so those fields are left out when empty. */
export const sentEntity = z.object({
  ...entityMove.shape,
  name: text.nullable(),
  proto: text,
  ...entityStatus.shape,
  solid: solid.optional(),
  components: components.optional(),
});
export type SentEntity = TypeOf<typeof sentEntity>;

/** An entity as a mirror holds it. */
export interface EntityState extends EntityMove, EntityStatus {
  z: number;
  name: string | null;
  proto: string;
  /** Null unless it is anchored and in the way. An open door is not. */
  solid: Solid | null;
  /** Replaced, never edited, when a field changes. */
  components: Components;
}

export const entityChange = entityStatus.partial().extend({
  id: int,
  solid: solid.nullable().optional(),
  /** The components to take away, before `components` is applied. */
  removedComponents: z.array(text).optional(),
  /** Only the fields that have changed. */
  components: components.optional(),
});
export type EntityChange = TypeOf<typeof entityChange>;
