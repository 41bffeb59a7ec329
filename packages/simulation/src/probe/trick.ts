import type { FaultKind } from "../faults/kinds.js";
import type { Actor } from "./level.js";
import type { Controls } from "./play.js";
import type { Stage } from "./stage.js";

/** How a trial goes on, once the stage is set. */
export interface Staged {
  /** Moves the players, for a trick that must watch the NPC. */
  readonly turn?: (controls: Controls) => void;
  /** For a trick that is over sooner than the others. */
  readonly seconds?: number;
}

/** Something that players do to NPCs. */
export interface Trick {
  readonly name: string;
  /** A sentence for the report and the scenario file. */
  readonly summary: string;
  /** It is played between players, once on each seed, and needs no NPC. */
  readonly needsNoNpc?: true;
  /** It spawns the whole world itself. Other tricks get the world without its creatures. */
  readonly keepsWorld?: true;
  /** For a trick that alters the NPC: the only faults that are still the NPC's own. */
  readonly finds?: readonly FaultKind[];
  suits(npc: Actor, player: Actor): boolean;
  /** Gives undefined, and adds nothing to the stage, if the map has no place for the trick. */
  stage(stage: Stage): Staged | undefined;
}

export function isFighter({ hasGun, hasMeleeWeapon, hasGrenades, enemies }: Actor): boolean {
  return (hasGun || hasMeleeWeapon || hasGrenades) && enemies.length > 0;
}

/** For the tricks in which the player shoots at a fighter. */
export function canBeShotAt(npc: Actor, player: Actor): boolean {
  return isFighter(npc) && npc.health > 0 && player.hasGun;
}
