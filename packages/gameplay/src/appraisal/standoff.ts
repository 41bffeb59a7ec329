import { defineMeasure, Keys, type Measure, type Npc, SIGHT_WORK } from "@populace/behavior";
import { field } from "@populace/content";
import { gap, type Place } from "@populace/core";
import { Beliefs, Exposure, type Fact, Routes, TeamMembers } from "@populace/tactics";
import { Economy } from "../economy/economy.js";
import { Kit } from "./kit.js";

/** For so long after a shot at it, it does not trust that nothing can reach it. */
const WARY_SECONDS = 10;

function isSealedOff(npc: Npc, place: Place): boolean {
  const { world, eid } = npc;
  const yields = ({ health, lock }: Fact): boolean =>
    health > 0 || (lock !== "" && world.use(Economy).holdsKey(eid, lock));
  return !world.use(Routes).canForce(npc, place, yields);
}

function isStandoff(npc: Npc): boolean {
  const { world, eid, blackboard } = npc;
  const shotAt = world.use(TeamMembers).shotAt[eid];
  if (shotAt > 0 && world.tick - shotAt < world.ticks(WARY_SECONDS)) return false;
  const beliefs = world.use(Beliefs);
  const threats = beliefs.threatsTo(eid);
  if (threats.length === 0 || !threats.every((threat) => isSealedOff(npc, threat))) return false;
  const here = beliefs.here(npc);
  const range = (world.use(Kit).canShoot(eid) && blackboard.number(Keys.RangedRange)) || 0;
  return !threats.some(
    (threat) => gap(here, threat) <= Math.max(range, threat.range) && world.use(Exposure).hasLine(here, threat),
  );
}

export const standoffMeasures: readonly Measure[] = [
  defineMeasure({
    name: "sealedOff",
    summary: "1 if there is no way there, even by breaking doors and using the keys that it holds.",
    fields: { placeKey: field.key("any") },
    uses: { beliefs: Beliefs },
    measure({ placeKey, beliefs }, npc) {
      const place = beliefs.place(npc, placeKey);
      return +(place !== undefined && isSealedOff(npc, place));
    },
  }),
  defineMeasure({
    name: "standoff",
    summary: "1 if it has threats, but all are sealed off and no shot can pass either way, as through a window.",
    work: SIGHT_WORK,
    measure: (_, npc) => +isStandoff(npc),
  }),
];
