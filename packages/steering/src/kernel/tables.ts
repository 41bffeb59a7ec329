import type { Airborne, Attention, Bodies, Columns, Crossings, SpatialHash, Transforms, Vitals } from "@populace/core";
import type { Footing, SharedCollision } from "@populace/navigation";
import type { Shaking } from "../following/shaking.js";
import type { JamMemory } from "../jam-memory.js";
import type { Motion } from "../motion.js";
import type { Steering } from "../steering.js";

/** What changes from step to step. */
export const enum Frame {
  Tick,
  /** Counts steps, of which a long tick has several. */
  Step,
  LargestRadius,
  /** 1 if anything in the world is anchored. */
  HasFixtures,
  /** 1 if any surface has floors of different heights. */
  HasHeights,
  /** 1 if there is any kind of ground but plain floor. */
  HasGround,
  Length,
}

/** All that the passes read and write: plain data over shared memory. Each pair of views is of one buffer. */
export interface CrowdTables {
  /** Tells one world's tables from another's, also in a worker's copy. */
  readonly id: number;
  readonly serial: Float64Array;
  readonly transforms: Columns<Transforms>;
  readonly bodies: Columns<Bodies>;
  readonly vitals: Columns<Vitals>;
  readonly attention: Columns<Attention>;
  readonly airborne: Columns<Airborne>;
  readonly crossings: Columns<Crossings>;
  readonly motion: Columns<Motion>;
  readonly steering: Columns<Steering>;
  readonly jamMemory: Columns<JamMemory>;
  readonly shaking: Columns<Shaking>;
  readonly footing: Footing;
  /** Two tiers of the spatial index. The first has the positions of both. */
  readonly index: SpatialHash;
  readonly dormant: SpatialHash;
  /** By `Frame`. */
  readonly frame: Float64Array;
  /** The entities that a pass goes through, and beside each what the pass has to say of it. */
  readonly listed: Int32Array;
  readonly marks: Uint8Array;
  /** By entity: copies of two columns, made with the records, for the pass that changes them. */
  readonly lastFlowAt: Int32Array;
  readonly lastOpposedAt: Int32Array;
  /** The rest are by slot. */
  readonly floats: Float32Array;
  readonly integers: Int32Array;
  /** Of the floor under each body, at the start of the step. They are kept only while `Frame.HasHeights` is 1. */
  readonly heights: Float64Array;
  readonly decisionFloats: Float32Array;
  readonly decisionIntegers: Int32Array;
  /** Where each body is after the step, as x and y; and 1 if it was pushed there. */
  readonly next: Float64Array;
  readonly isPushed: Uint8Array;
  readonly tickRate: number;
  /** Seconds in one step. */
  readonly dt: number;
  readonly stepsPerChoice: number;
}

/** By each surface's index. The list is changed in place when surfaces come and go. */
export type Collisions = (SharedCollision | undefined)[];
