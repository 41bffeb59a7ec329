import type { SlotTable } from "@populace/core";
import type { Grid } from "@populace/navigation";

/**
 * Steering reads one record for each body and writes one decision, both a cache line long and both in the spatial
 * index's order. So a body's neighbours lie beside it in memory, and threads can share the slots out in runs.
 */
export const RECORD_WORDS = 16;

export enum Field {
  VelocityX,
  VelocityY,
  /** 0 for whatever is not a solid body. */
  Radius,
  /** The fields from here to `Turn` are integers. */
  Grid,
  Flags,
  Serial,
  /** The slot of the body that it is going to, or -1. */
  Quarry,
  /** The direction last chosen, counted from the wish. */
  Turn,
  WishX,
  WishY,
  WishSpeed,
  Remaining,
  DriveX,
  DriveY,
  TopSpeed,
}

export enum Flag {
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
}

export enum Decision {
  DriveX,
  DriveY,
  /** The rest are integers. Bodies are given by slot, and -1 is none. */
  Turn,
  Alone,
  Leader,
  Blocker,
  ContactCount,
  FirstContact = 8,
}

/** More bodies than this cannot touch one of their own size at once. */
export const MOST_CONTACTS = RECORD_WORDS - Decision.FirstContact;

/** All that steering reads and writes: plain data over shared memory. Each pair of views is of one buffer. */
export interface CrowdTables {
  readonly index: SlotTable;
  readonly grids: readonly (Grid | undefined)[];
  readonly floats: Float32Array;
  readonly integers: Int32Array;
  readonly decisionFloats: Float32Array;
  readonly decisionIntegers: Int32Array;
  /** Seconds in one step, and between two choices of direction. */
  readonly dt: number;
  readonly choiceSeconds: number;
}
