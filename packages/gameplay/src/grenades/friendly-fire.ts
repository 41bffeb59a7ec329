import type { Npc } from "@populace/behavior";
import { clamp, type Entity, gap, NO_ENTITY, type Place, placeAt, separation, separationOf } from "@populace/core";

/** An enemy this near to a launched grenade's line may have stepped into it by the time that it passes. */
const CONTACT_METRES = 1.5;

/** The NPC itself, or a living friend of its, that is within so many metres of a place. */
export function friendNear({ eid, index, factions, vitals, bodies }: Npc, place: Place, metres: number): Entity {
  for (let i = index.near(place, metres) - 1; i >= 0; i--) {
    const other = index.entity[index.found[i]];
    if (other === eid || (bodies.has[other] && vitals.canAct(other) && factions.isFriendly(eid, other))) return other;
  }
  return NO_ENTITY;
}

/** Where a grenade that bursts on contact might: at its aim, or at any enemy that stands by its line. */
export function contactPoints({ eid, index, factions, vitals, transforms }: Npc, aim: Place): Place[] {
  const from = transforms.placeOf(eid);
  const distance = gap(from, aim) || 1;
  const [dx, dy] = [(aim.x - from.x) / distance, (aim.y - from.y) / distance];
  const dz = (aim.z - from.z) / distance;
  const pointAt = (metres: number): Place =>
    placeAt(from.surface, from.x + dx * metres, from.y + dy * metres, from.z + dz * metres);
  const points = [aim];
  for (let i = index.near(pointAt(distance / 2), separationOf(from, aim) / 2 + CONTACT_METRES) - 1; i >= 0; i--) {
    const other = index.entity[index.found[i]];
    if (!factions.isHostile(eid, other) || !vitals.canAct(other)) continue;
    const [x, y] = [transforms.x[other], transforms.y[other]];
    const nearest = pointAt(clamp((x - from.x) * dx + (y - from.y) * dy, 0, distance));
    if (separation(nearest.x - x, nearest.y - y, nearest.z - transforms.z[other]) <= CONTACT_METRES)
      points.push(nearest);
  }
  return points;
}
