import type { EntityState, Mirror, WorldEvent } from "@populace/protocol";

const ATTACK_SECONDS = 0.4;
/** In m/s. A body that is only being jostled is slower. */
const WALKING_SPEED = 0.4;
/** Damage from further than this, edge to edge, came by a shot or a blast, which had its own event. */
const BLOW_METRES = 2;

/** The id of the entity that an event shows attacking, if any. */
export function attackerIn({ type, entity, by }: WorldEvent, { entities }: Mirror): number | undefined {
  if (type === "shot" || type === "threw" || type === "missed") return entity ?? undefined;
  if (type !== "damaged" && type !== "hit") return undefined;
  const [victim, attacker] = [entities.get(entity as number), entities.get(by as number)];
  if (!victim || !attacker || victim === attacker) return undefined;
  const gap = Math.hypot(victim.x - attacker.x, victim.y - attacker.y) - victim.radius - attacker.radius;
  return gap <= BLOW_METRES ? attacker.id : undefined;
}

/** For a body that the server gives no activity, one that is worked out from what anyone can see. */
export function activityOf({ activity, radius, life }: EntityState, speed: number, sinceAttack: number): string | null {
  if (activity !== null || radius === 0) return activity;
  if (life === "dead" || life === "critical") return "Die";
  if (sinceAttack < ATTACK_SECONDS) return "Attack";
  return speed > WALKING_SPEED ? "Walk" : "Idle";
}
