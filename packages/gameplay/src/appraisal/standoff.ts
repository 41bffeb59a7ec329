import { defineMeasure, Keys, type Measure, type Npc, SIGHT_WORK } from "@populace/behavior";
import { field } from "@populace/content";
import { type Place, type StoresOf, separationOf } from "@populace/core";
import { Beliefs, Exposure, type Fact, Routes, TeamMembers } from "@populace/tactics";
import { Economy } from "../economy/economy.js";
import { Kit } from "./kit.js";

/** For so long after being shot at, an NPC does not count itself in a standoff. */
const WARY_SECONDS = 10;

const uses = { beliefs: Beliefs, routes: Routes, exposure: Exposure, members: TeamMembers, economy: Economy, kit: Kit };

function isSealedOff({ routes, economy }: StoresOf<typeof uses>, npc: Npc, place: Place): boolean {
  const isPassable = ({ health, lock }: Fact): boolean =>
    health > 0 || (lock !== "" && economy.holdsKey(npc.eid, lock));
  return !routes.canForce(npc, place, isPassable);
}

function isStandoff(stores: StoresOf<typeof uses>, npc: Npc): boolean {
  const { beliefs, exposure, members, kit } = stores;
  const { world, eid, blackboard } = npc;
  const shotAt = members.shotAt[eid];
  if (shotAt > 0 && world.tick - shotAt < world.ticks(WARY_SECONDS)) return false;
  const threats = beliefs.threatsTo(eid);
  if (threats.length === 0 || !threats.every((threat) => isSealedOff(stores, npc, threat))) return false;
  const here = beliefs.here(npc);
  const range = (kit.canShoot(eid) && blackboard.number(Keys.RangedRange)) || 0;
  // A threat that outranges it, and has not fired, does not count: a step into cover would end the fight, and a step out begin it again.
  return !threats.some((threat) => separationOf(here, threat) <= range && exposure.hasLine(here, threat));
}

export const standoffMeasures: readonly Measure[] = [
  defineMeasure({
    name: "sealedOff",
    summary: "1 if there is no way there, even by breaking doors and using the keys that it holds.",
    fields: { placeKey: field.key("any") },
    uses,
    measure(given, npc) {
      const place = given.beliefs.place(npc, given.placeKey);
      return +(place !== undefined && isSealedOff(given, npc, place));
    },
  }),
  defineMeasure({
    name: "standoff",
    summary:
      "1 if it has threats, but all are sealed off and it has no shot at any, as through a window, and it has not lately been shot at.",
    work: SIGHT_WORK,
    uses,
    measure: (stores, npc) => +isStandoff(stores, npc),
  }),
];
