import type { Entity } from "../ecs/handle.js";

/** A game's say in who sees whom, for NPCs and for players. */
export class SightRules {
  /** False hides the target, true shows it even through walls, and undefined leaves it to the line of sight. */
  verdict: ((viewer: Entity, target: Entity) => boolean | undefined) | undefined;
}
