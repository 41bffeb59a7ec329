import type { Entity } from "@populace/core";
import { PathFlag } from "../path-flags.js";
import type { GroundTables } from "./ground-kinds.js";

/** What the kinds of ground mean to each body, for any thread. */
export interface Footing extends GroundTables {
  /** These are by entity: its `PathFlag` bits, and the bits in which what it keeps off differs from `avoidedByWalkers`. */
  readonly flags: Uint8Array;
  readonly differences: Int32Array;
}

/** The kinds that stop a body even when a player drives it; or `FLIES`. */
export function barredTo({ barred, flags }: Footing, entity: Entity): number {
  return barred[flags[entity]];
}

/** The kinds that it neither steps nor is pushed onto; or `FLIES`. */
export function avoidedBy(footing: Footing, entity: Entity): number {
  return footing.avoidedByWalkers[0] ^ footing.differences[entity];
}

/** What a kind multiplies the body's speed by. */
export function speedOn({ speeds, flags }: Footing, entity: Entity, kind: number): number {
  return flags[entity] & PathFlag.Fly ? 1 : speeds[kind];
}
