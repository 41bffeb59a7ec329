/** Positions travel as whole numbers of steps. A power of two, so that adding steps up is exact in any language. */
export const STEPS_PER_METRE = 32;
export const FACINGS = 256;
export const RADIANS_PER_FACING: number = (2 * Math.PI) / FACINGS;

export type Life = "alive" | "critical" | "dead";

export interface EntityMove {
  id: number;
  x: number;
  y: number;
  /** Radians clockwise from +x, from 0 up to 2π. */
  facing: number;
}

/** The fields that change now and then. */
export interface EntityStatus {
  /** Null, like `life`, for what cannot be hurt. */
  health: number | null;
  life: Life | null;
  task: string | null;
  /** One character for a text map. */
  glyph: string;
  /** 0 for what has no body. */
  radius: number;
  anchored: boolean;
  /** Its pose or motion, if its brain has any. */
  activity: string | null;
  /** Metres above the floor. */
  altitude: number;
}

export interface EntityState extends EntityMove, EntityStatus {
  name: string | null;
  proto: string;
}

export type EntityChange = { id: number } & Partial<EntityStatus>;
