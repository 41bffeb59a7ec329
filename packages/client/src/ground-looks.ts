import type { GroundState } from "@populace/protocol";

export type GroundLook = "hurts" | "liquid" | "barred" | "slow" | "other";

/** What matters most about a kind of ground, for a map that knows nothing of a game's art. */
export function lookOf({ damage, needs, speed }: GroundState): GroundLook {
  if (damage > 0) return "hurts";
  if (needs !== undefined) return needs === "swim" ? "liquid" : "barred";
  return speed < 1 ? "slow" : "other";
}
