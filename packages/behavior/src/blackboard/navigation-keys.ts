import type { Key } from "@populace/content";
import { PathFlag } from "@populace/navigation";
import { Keys } from "./keys.js";

/** Writing one of the keys up to this changes what the NPC's paths may do. */
export const LAST_NAVIGATION_KEY: Key = Keys.NavFly;

/** The `PathFlag` that each of those keys holds. */
export const NAVIGATION_KEYS: readonly (readonly [Key, number])[] = [
  [Keys.NavInteract, PathFlag.Interact],
  [Keys.NavPry, PathFlag.Pry],
  [Keys.NavSmash, PathFlag.Smash],
  [Keys.NavClimb, PathFlag.Climb],
  [Keys.NavJump, PathFlag.Jump],
  [Keys.NavSwim, PathFlag.Swim],
  [Keys.NavFly, PathFlag.Fly],
];
