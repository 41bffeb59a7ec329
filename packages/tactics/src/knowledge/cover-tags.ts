import type { Npc } from "@populace/behavior";
import { defineFinder, defineMeasure, Keys, PATH_WORK, SIGHT_WORK } from "@populace/behavior";
import { blackboardKey, type Key, type TagDefinition } from "@populace/content";
import { cos, sin, TAU } from "@populace/core";
import { type CoverSpot, Rooms } from "@populace/navigation";
import { z } from "zod";
import { Beliefs, gap } from "./beliefs.js";
import { Exposure, faces } from "./exposure.js";

const DIRECTIONS = Array.from({ length: 12 }, (_, index) => ({
  x: cos((index * TAU) / 12),
  y: sin((index * TAU) / 12),
}));

function spotsAt(npc: Npc, key: Key): readonly CoverSpot[] {
  const place = npc.blackboard.point(key);
  return place ? npc.world.use(Rooms).coverAt(place.x, place.y) : [];
}

/** Those of the tile's spots that face the main threat. */
function facing(npc: Npc, key: Key): readonly CoverSpot[] {
  const threat = npc.world.use(Beliefs).place(npc, Keys.Threat);
  return spotsAt(npc, key).filter((spot) => !threat || faces(spot, threat));
}

export const coverTags: readonly TagDefinition[] = [
  defineMeasure(
    "shelter(Spot)",
    "The share of the threats that could not shoot someone who keeps down there.",
    (npc, key) => {
      const place = npc.blackboard.point(key);
      return place ? npc.world.use(Exposure).shelter(npc, place) : 0;
    },
    SIGHT_WORK,
  ),
  defineMeasure(
    "facesThreat(Spot)",
    "1 if it has cover that faces `Threat`: within 60° if it is low, and else 40°.",
    (npc, key) => +(facing(npc, key).length > 0),
  ),
  defineMeasure("low(Spot)", "1 if that cover is low.", (npc, key) => +facing(npc, key).some(({ low }) => low)),
  defineMeasure("hasCover(Place)", "1 if that room has any cover spot.", (npc, key) => {
    const room = npc.world.use(Beliefs).room(npc, key);
    return +(room !== undefined && npc.world.use(Rooms).coverIn(room).length > 0);
  }),
  defineMeasure(
    "opening(Spot, Enemy)",
    "1 if there is a shot at the enemy from that spot: over its cover, or from a tile at its side.",
    (npc, key, enemyKey) => {
      const enemy = npc.world.use(Beliefs).place(npc, enemyKey);
      const from = facing(npc, key).flatMap((spot) => (spot.low ? spot : spot.sides));
      return +(enemy !== undefined && from.some((place) => npc.world.use(Exposure).hasLine(place, enemy)));
    },
    SIGHT_WORK,
  ),
  defineFinder({
    name: "CoverSpots",
    summary:
      "The nearest cover spots, in its room and the next, that face `Threat` and most other threats, and are `clearance` from them all.",
    fields: { within: z.number().min(0).default(22), clearance: z.number().min(0).default(3) },
    find({ within, clearance }, npc, targets) {
      const beliefs = npc.world.use(Beliefs);
      const [here, threat] = [beliefs.here(npc), beliefs.place(npc, Keys.Threat)];
      if (!threat) return;
      npc.forecast.work += PATH_WORK;
      const threats = beliefs.threatsTo(npc.entity);
      const rooms = npc.world.use(Rooms);
      const fronts = [rooms.at(here.x, here.y), rooms.at(threat.x, threat.y)];
      const pressing = threats.filter(({ x, y }) => fronts.includes(rooms.at(x, y)));
      for (const spot of beliefs.coverNear(here, within)) {
        if (!targets.wants(gap(here, spot)) || !faces(spot, threat)) continue;
        const unfaced = pressing.filter((other) => !faces(spot, other));
        if (2 * unfaced.length < threats.length && threats.every((other) => gap(spot, other) > clearance))
          targets.offer(gap(here, spot), spot);
      }
    },
  }),
  defineFinder({
    name: "LeaningSpots",
    summary: "The tiles beside a spot of tall cover that have a shot at the enemy.",
    fields: { spotKey: blackboardKey("coordinates", "Spot"), enemyKey: blackboardKey("coordinates", "Foe") },
    find({ spotKey, enemyKey }, npc, targets) {
      const enemy = npc.world.use(Beliefs).place(npc, enemyKey);
      npc.forecast.work += SIGHT_WORK;
      for (const side of spotsAt(npc, spotKey).flatMap(({ sides }) => sides))
        if (enemy && npc.world.use(Exposure).hasLine(side, enemy)) targets.offer(gap(side, enemy), side);
    },
  }),
  defineFinder({
    name: "FiringSpots",
    summary:
      "The nearest places round an enemy that have a line to it. With `flank`, only those that its cover does not face.",
    fields: {
      enemyKey: blackboardKey("coordinates", "Foe"),
      ranges: z
        .array(z.number().positive())
        .max(4)
        .default([7, 4])
        .describe("Metres from the enemy. A later one is tried only if the one before gives nothing."),
      flank: z.boolean().default(false),
    },
    find({ enemyKey, ranges, flank }, npc, targets) {
      const [beliefs, exposure] = [npc.world.use(Beliefs), npc.world.use(Exposure)];
      const [here, enemy] = [beliefs.here(npc), beliefs.place(npc, enemyKey)];
      for (const range of ranges) {
        if (!enemy || targets.values.length > 0) return;
        npc.forecast.work += PATH_WORK;
        for (const { x, y } of DIRECTIONS) {
          const spot = { x: enemy.x + x * range, y: enemy.y + y * range };
          if (!targets.wants(gap(here, spot)) || (flank && exposure.isCoveredFrom(enemy, spot))) continue;
          if (exposure.isBare(spot) && exposure.hasLine(enemy, spot)) targets.offer(gap(here, spot), spot);
        }
      }
    },
  }),
];
