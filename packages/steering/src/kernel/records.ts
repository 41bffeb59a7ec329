/**
 * Steering reads one record for each body, a cache line long, and writes one decision. Both are in the spatial
 * index's order. So a body's neighbours lie beside it in memory, and threads can share the slots out in runs.
 */
export const RECORD_WORDS = 16;
export const DECISION_WORDS = 8;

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
  /** These three are `Passage` flags, shifted. */
  PassesThrough = 1024,
  LetsThrough = 2048,
  Driven = 4096,
  /** Those who stand in its way make room. */
  Insists = 8192,
  Climbing = 16384,
  /** It is not steered in this step, but keeps going. */
  Coasting = 32768,
  /** In the last step it had to slow down for another walker. */
  Waiting = 65536,
}

export const PASSAGE_SHIFT = 10;

/** Above the flags lies the direction last chosen, counted from the desired velocity. */
export const TURN_SHIFT = 17;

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
}

/** Whether others may come near a body before it next chooses a direction. */
export const enum Crowding {
  Near,
  Alone,
  /** Alone, up to speed and clear of walls as well: it need only keep going. */
  Coasting,
}

/** What is left to do for a body when the step has been worked out. */
export const enum Outcome {
  /** It cannot move, or has been moved. */
  Nothing,
  /** It has gone down or into the air while it moved. */
  Halt,
  /** It was not steered, but it may have coasted or been pushed. */
  Position,
  Decision,
}
