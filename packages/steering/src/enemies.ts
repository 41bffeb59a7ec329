import type { Entity, Factions } from "@populace/core";

/** Hostility may be one-way. Either way is enough for two bodies to block each other. */
export function areEnemies(factions: Factions, one: Entity, other: Entity): boolean {
  return factions.isEnemy(one, other) || factions.isEnemy(other, one);
}
