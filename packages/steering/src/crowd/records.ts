import type { SpatialHash } from "@populace/core";
import { type SpatialIndex, sharedArray } from "@populace/core";
import type { SharedSurface } from "@populace/navigation";

/**
 * Steering reads one record for each body and writes one decision, both a cache line long and both in the spatial
 * index's order. So a body's neighbours lie beside it in memory, and threads can share the slots out in runs.
 */
export const RECORD_WORDS = 16;

// These are const enums because the compiler then writes the numbers into the hot loops.
export const enum Field {
  VelocityX,
  VelocityY,
  /** Its radius as other bodies feel it: 0 for whatever is not a solid body. */
  ContactRadius,
  /** The fields from here to `ChaseTarget` are integers. */
  Surface,
  Flags,
  Serial,
  /** The slot of the body that it is going to, or -1. */
  ChaseTarget,
  /** Of two who face each other, the lower has right of way. */
  Rank,
  DesiredX,
  DesiredY,
  DesiredSpeed,
  Remaining,
  DriveX,
  DriveY,
  TopSpeed,
  Radius,
}

export const enum Flag {
  /** It is steered in this step; the rest are only steered round. */
  Active = 1,
  Walking = 2,
  Dodging = 4,
  Stalled = 8,
  Impatient = 16,
  Gridlocked = 32,
  BearsRight = 64,
  Pushed = 128,
  /** It chooses a direction anew in this step. */
  Choosing = 256,
  /** When it last chose, no one could come near before it chooses again. */
  Alone = 512,
  /** These two are `Passage` flags, shifted. */
  PassesThrough = 1024,
  LetsThrough = 2048,
}

export const PASSAGE_SHIFT = 10;

/** Above the flags lies the direction last chosen, counted from the desired velocity. */
export const TURN_SHIFT = 13;

export const enum Decision {
  DriveX,
  DriveY,
  Facing,
  /** The rest are integers. Bodies are given by slot, and -1 is none. */
  Turn,
  /** A `Crowding`. */
  Crowding,
  Leader,
  Blocker,
  /** 1 if the step comes near nothing solid. */
  InTheOpen,
  ContactCount,
  FirstContact,
}

/** Whether others may come near a body before it next chooses a direction. */
export const enum Crowding {
  Near,
  Alone,
  /** Alone, up to speed and clear of walls as well: it need only keep going. */
  Coasting,
}

/** Six of one size can touch a body at once. */
export const MAX_CONTACTS = RECORD_WORDS - Decision.FirstContact;

/** All that steering reads and writes: plain data over shared memory. Each pair of views is of one buffer. */
export interface CrowdTables {
  /** The spatial index's two tiers. The first has the positions of both. */
  readonly index: SpatialHash;
  readonly dormant: SpatialHash;
  surfaces: readonly (SharedSurface | undefined)[];
  readonly floats: Float32Array;
  readonly integers: Int32Array;
  readonly decisionFloats: Float32Array;
  readonly decisionIntegers: Int32Array;
  /** Seconds in one step, and between two choices of direction. */
  readonly dt: number;
  readonly choiceSeconds: number;
}

export function createTables(index: SpatialIndex, dt: number, stepsPerChoice: number): CrowdTables {
  const floats = sharedArray(Float32Array, index.entity.length * RECORD_WORDS);
  const decisionFloats = sharedArray(Float32Array, index.firstDormant * RECORD_WORDS);
  return {
    index: index.awakeTier,
    dormant: index.dormantTier,
    surfaces: [],
    floats,
    integers: new Int32Array(floats.buffer, floats.byteOffset, floats.length),
    decisionFloats,
    decisionIntegers: new Int32Array(decisionFloats.buffer, decisionFloats.byteOffset, decisionFloats.length),
    dt,
    choiceSeconds: stepsPerChoice * dt,
  };
}
