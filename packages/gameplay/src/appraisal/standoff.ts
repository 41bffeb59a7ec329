import { defineMeasure, Keys, type Measure, type Npc, type Point, SIGHT_WORK } from "@populace/behavior";
import { Beliefs, Exposure, type Fact, gap, Routes, TeamMembers } from "@populace/tactics";
import { Economy } from "../economy/economy.js";
import { Kit } from "./kit.js";

/** For so long after a shot at it, it does not trust that nothing can reach it. */
const WARY_SECONDS = 10;

function isSealedOff(npc: Npc, place: Point): boolean {
  const { world, entity } = npc;
  const yields = ({ health, lock }: Fact): boolean =>
    health > 0 || (lock !== "" && world.use(Economy).holdsKey(entity, lock));
  return !world.use(Routes).canForce(npc, place, yields);
}

function isStandoff(npc: Npc): boolean {
  const { world, entity, blackboard } = npc;
  const shotAt = world.use(TeamMembers).shotAt[entity];
  if (shotAt > 0 && world.tick - shotAt < world.ticks(WARY_SECONDS)) return false;
  const beliefs = world.use(Beliefs);
  const threats = beliefs.threatsTo(entity);
  if (threats.length === 0 || !threats.every((threat) => isSealedOff(npc, threat))) return false;
  const here = beliefs.here(npc);
  const range = (world.use(Kit).canShoot(entity) && blackboard.number(Keys.RangedRange)) || 0;
  return !threats.some(
    (threat) => gap(here, threat) <= Math.max(range, threat.range) && world.use(Exposure).hasLine(here, threat),
  );
}

export const standoffMeasures: readonly Measure[] = [
  defineMeasure(
    "sealedOff(Place)",
    "1 if there is no way there, even by breaking doors and using the keys that it holds.",
    (npc, key) => {
      const place = npc.world.use(Beliefs).place(npc, key);
      return +(place !== undefined && isSealedOff(npc, place));
    },
  ),
  defineMeasure(
    "standoff",
    "1 if it has threats, but all are sealed off and no shot can pass either way, as through a window.",
    (npc) => +isStandoff(npc),
    SIGHT_WORK,
  ),
];
