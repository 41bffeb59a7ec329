import type { Npc } from "@populace/behavior";
import { defineFinder, defineMeasure, Keys, PATH_WORK, SIGHT_WORK } from "@populace/behavior";
import { field, type TagDefinition } from "@populace/content";
import { cos, type Given, separationOf, sin, TAU } from "@populace/core";
import { type CoverSpot, Rooms } from "@populace/navigation";
import { z } from "zod";
import { Beliefs } from "../beliefs.js";
import { Exposure, faces } from "../exposure.js";

const DIRECTIONS = Array.from({ length: 12 }, (_, index) => ({
  x: cos((index * TAU) / 12),
  y: sin((index * TAU) / 12),
}));

const uses = { beliefs: Beliefs, rooms: Rooms, exposure: Exposure };
const ofPlace = { fields: { placeKey: field.key("any") }, uses };
const ofSpot = { fields: { spotKey: field.key("any") }, uses };

/** Those of the cover spots at the place under `spotKey` that face the main threat. */
function facing({ spotKey, beliefs, rooms }: Given<typeof ofSpot.fields, typeof uses>, npc: Npc): readonly CoverSpot[] {
  const [place, threat] = [npc.blackboard.point(spotKey), beliefs.place(npc, Keys.Threat)];
  return place ? rooms.coverAt(place).filter((spot) => !threat || faces(spot, threat)) : [];
}

export const coverTags: readonly TagDefinition[] = [
  defineMeasure({
    name: "shelter",
    summary: "The share of the threats that could not shoot someone who keeps down there.",
    ...ofSpot,
    work: SIGHT_WORK,
    measure({ spotKey, exposure }, npc) {
      const place = npc.blackboard.point(spotKey);
      return place ? exposure.shelter(npc, place) : 0;
    },
  }),
  defineMeasure({
    name: "facesThreat",
    summary: "1 if it has cover that faces `Threat`: within 60° if it is low, and else 40°.",
    ...ofSpot,
    measure: (given, npc) => +(facing(given, npc).length > 0),
  }),
  defineMeasure({
    name: "low",
    summary: "1 if that cover is low.",
    ...ofSpot,
    measure: (given, npc) => +facing(given, npc).some(({ low }) => low),
  }),
  defineMeasure({
    name: "hasCover",
    summary: "1 if that room has any cover spot.",
    ...ofPlace,
    measure({ placeKey, beliefs, rooms }, npc) {
      const room = beliefs.room(npc, placeKey);
      return +(room !== undefined && rooms.coverIn(room).length > 0);
    },
  }),
  defineMeasure({
    name: "opening",
    summary: "1 if there is a shot at the enemy from that spot: over its cover, or from a tile at its side.",
    fields: { spotKey: field.key("any"), enemyKey: field.key("any") },
    work: SIGHT_WORK,
    uses,
    measure(given, npc) {
      const enemy = given.beliefs.place(npc, given.enemyKey);
      const from = facing(given, npc).flatMap((spot) => (spot.low ? spot : spot.sides));
      return +(enemy !== undefined && from.some((place) => given.exposure.hasLine(place, enemy)));
    },
  }),
  defineFinder({
    name: "CoverSpots",
    summary:
      "The nearest cover spots, in its room and the next, that face `Threat` and most other threats, and are `clearance` from them all.",
    fields: { within: field.number({ min: 0, default: 22 }), clearance: field.number({ min: 0, default: 3 }) },
    uses,
    find({ within, clearance, beliefs, rooms }, npc, targets) {
      const [here, threat] = [beliefs.here(npc), beliefs.place(npc, Keys.Threat)];
      if (!threat) return;
      npc.forecast.work += PATH_WORK;
      const threats = beliefs.threatsTo(npc.eid);
      const fronts = [rooms.at(here), rooms.at(threat)];
      const pressing = threats.filter((other) => fronts.includes(rooms.at(other)));
      for (const spot of beliefs.coverNear(here, within)) {
        if (!targets.wants(separationOf(here, spot)) || !faces(spot, threat)) continue;
        const unfaced = pressing.filter((other) => !faces(spot, other));
        if (2 * unfaced.length < threats.length && threats.every((other) => separationOf(spot, other) > clearance))
          targets.offer(separationOf(here, spot), spot);
      }
    },
  }),
  defineFinder({
    name: "LeaningSpots",
    summary: "The tiles beside a spot of tall cover that have a shot at the enemy.",
    fields: {
      spotKey: field.key("coordinates", { default: "Spot" }),
      enemyKey: field.key("coordinates", { default: "Foe" }),
    },
    uses,
    find({ spotKey, enemyKey, beliefs, exposure, rooms }, npc, targets) {
      const [spot, enemy] = [npc.blackboard.point(spotKey), beliefs.place(npc, enemyKey)];
      npc.forecast.work += SIGHT_WORK;
      for (const side of spot ? rooms.coverAt(spot).flatMap(({ sides }) => sides) : [])
        if (enemy && exposure.hasLine(side, enemy)) targets.offer(separationOf(side, enemy), side);
    },
  }),
  defineFinder({
    name: "FiringSpots",
    summary:
      "The nearest places round an enemy that have a line to it. With `flank`, only those that its cover does not face.",
    fields: {
      enemyKey: field.key("coordinates", { default: "Foe" }),
      ranges: z
        .array(z.number().positive())
        .max(4)
        .default([7, 4])
        .describe("Metres from the enemy. A later one is tried only if the one before gives nothing."),
      flank: field.boolean({ default: false }),
    },
    uses,
    find({ enemyKey, ranges, flank, beliefs, exposure }, npc, targets) {
      const [here, enemy] = [beliefs.here(npc), beliefs.place(npc, enemyKey)];
      for (const range of ranges) {
        if (!enemy || targets.values.length > 0) return;
        npc.forecast.work += PATH_WORK;
        for (const { x, y } of DIRECTIONS) {
          const spot = exposure.surfaces.beside(enemy, enemy.x + x * range, enemy.y + y * range);
          if (!targets.wants(separationOf(here, spot)) || (flank && exposure.isCoveredFrom(enemy, spot))) continue;
          if (exposure.surfaces.isBare(spot) && exposure.hasLine(enemy, spot))
            targets.offer(separationOf(here, spot), spot);
        }
      }
    },
  }),
];
