/** The behaviour that a player would complain of. A test names these in `fault`, and `probe` looks for them all. */
export const FAULT_KINDS = [
  "noResponse",
  "safeSpot",
  "neverAttacks",
  "stunLock",
  "attacksTooFast",
  "neverHits",
  "futileAttacks",
  "illegalTarget",
  "targetFlapping",
  "caughtInBlast",
  "blocksPlayer",
  "leftBehind",
  "packQueues",
  "stuck",
  "jitter",
  "planFlapping",
] as const;

export type FaultKind = (typeof FAULT_KINDS)[number];

export interface Fault {
  readonly kind: FaultKind;
  /** What was seen. It reads on from the NPC's name, as in "took 6 hits in 3 s, and did not turn or move". */
  readonly message: string;
}
