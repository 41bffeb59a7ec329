import { defineFinder, defineMeasure, FAR, formulaField, Keys, type Measure, SIGHT_WORK } from "@populace/behavior";
import { field, type TagDefinition } from "@populace/content";
import { type Entity, gap, type Place, separationOf } from "@populace/core";
import { Rays } from "@populace/navigation";
import { Beliefs, THREAT_METRES } from "../beliefs.js";
import { Exposure } from "../exposure.js";
import type { Fact } from "../facts.js";
import { Routes } from "../routes.js";
import { TeamMembers } from "../teams.js";

/** An enemy that no one has placed for this long is lost. */
const LOST_SECONDS = 2;
/** A shot that is stopped this near its aim has hit what the enemy hides behind. */
const COVER_METRES = 1.6;
const HIDING_METRES = 8;
/** Hiding places nearer to each other than this are one. */
const APART_METRES = 3;
const MAX_REFUGES_LOOKED_AT = 24;

const uses = { beliefs: Beliefs, exposure: Exposure, rays: Rays, routes: Routes, teamMembers: TeamMembers };
const ofEnemy = { fields: { enemyKey: field.key("any") }, uses };
const ofPlace = { fields: { placeKey: field.key("any") }, uses };

function ofFact(
  signature: string,
  summary: string,
  read: (fact: Fact, beliefs: Beliefs) => number,
  otherwise = 0,
): Measure {
  const [name, parameter] = signature.split(/\W/);
  return defineMeasure({
    name,
    summary,
    fields: { [parameter]: field.key("any") },
    uses,
    measure(given, npc) {
      const fact = given.beliefs.about(npc, given[parameter]);
      return fact ? read(fact, given.beliefs) : otherwise;
    },
  });
}

interface LineMeasure extends Pick<Measure, "name" | "summary" | "work"> {
  readonly needs?: string[];
  readonly parameter?: string;
  holds(here: Place, place: Place, stores: { exposure: Exposure; rays: Rays }, eid: Entity): boolean;
}

/** A measure of the line from the NPC to a place, which is 0 if there is no such place. */
function ofLine({ parameter = "placeKey", holds, ...rest }: LineMeasure): Measure {
  return defineMeasure({
    ...rest,
    fields: { [parameter]: field.key("any") },
    uses,
    measure(given, npc) {
      const place = given.beliefs.place(npc, given[parameter]);
      return +(place !== undefined && holds(given.beliefs.here(npc), place, given, npc.eid));
    },
  });
}

const measures = [
  defineMeasure({
    name: "threats",
    summary:
      "Living enemies within 30 m that the team saw, or was hurt by, in the last 10 s. The nearest 4 count. Without `TeamMember`, those that it sees now.",
    uses,
    measure: ({ beliefs }, { eid }) => beliefs.threatsTo(eid).length,
  }),
  defineMeasure({
    name: "suspects",
    summary: "Enemies within 30 m that the team believes in at all.",
    needs: ["TeamMember"],
    uses,
    measure: ({ beliefs }, npc) => beliefs.enemiesNear(npc, THREAT_METRES).length,
  }),
  defineMeasure({
    name: "enemyStrength",
    summary: "Health times firepower, summed over the threats.",
    uses,
    measure: ({ beliefs }, { eid }) =>
      beliefs.threatsTo(eid).reduce((sum, { health, firepower }) => sum + health * firepower, 0),
  }),
  defineMeasure({
    name: "teamStrength",
    summary: "The same, over itself and the team-mates within 14 m.",
    needs: ["TeamMember"],
    uses,
    measure: ({ teamMembers }, { eid }) => teamMembers.strength[eid],
  }),
  defineMeasure({
    name: "menace",
    summary: "The damage a second that the threats could do it, were nothing in between.",
    uses,
    measure({ exposure, beliefs }, npc) {
      const here = beliefs.here(npc);
      return beliefs.threatsTo(npc.eid).reduce((sum, threat) => sum + exposure.menace(threat, here), 0);
    },
  }),
  defineMeasure({
    name: "danger",
    summary: "The same, from those that have a line to it as it stands.",
    work: SIGHT_WORK,
    uses,
    measure: ({ exposure, beliefs }, npc) => exposure.danger(npc, beliefs.here(npc)),
  }),
  defineMeasure({
    name: "sinceShotAt",
    summary: "Seconds since it was hit, or a shot was aimed at it or within 2 m of it.",
    needs: ["TeamMember"],
    uses,
    measure({ teamMembers }, { world, eid }) {
      const tick = teamMembers.shotAt[eid];
      return tick ? (world.tick - tick) * world.dt : FAR;
    },
  }),
  defineMeasure({
    name: "clearance",
    summary: "The straight line from there to the nearest threat.",
    ...ofPlace,
    measure({ placeKey, beliefs }, npc) {
      const place = beliefs.place(npc, placeKey);
      return place ? Math.min(FAR, ...beliefs.threatsTo(npc.eid).map((threat) => separationOf(threat, place))) : 0;
    },
  }),
  defineMeasure({
    name: "enemiesIn",
    summary: "The firepower of the enemies believed to be in that room, each by its confidence.",
    needs: ["TeamMember"],
    ...ofPlace,
    measure({ placeKey, beliefs }, npc) {
      const room = beliefs.room(npc, placeKey);
      const facts = room ? beliefs.factsIn(room, beliefs.team(npc).enemies) : [];
      return facts.reduce((sum, fact) => sum + (fact.health > 0 ? fact.firepower * beliefs.confidence(fact) : 0), 0);
    },
  }),
  ofFact(
    "confidence(Target)",
    "From 1 to 0: how sure the team is of it. For an enemy this fades over 30 s, and hearing gives half.",
    (fact, beliefs) => beliefs.confidence(fact),
  ),
  ofFact("age(Target)", "Seconds since the team learnt of it.", (fact, beliefs) => beliefs.age(fact), FAR),
  ofFact("dead(Enemy)", "1 if it was seen dead.", ({ health }) => +(health === 0)),
  ofFact("healthOf(Target)", "As last seen. It is 0 for a door that cannot be broken.", ({ health }) => health),
  ofFact("speedOf(Enemy)", "Its top speed.", ({ speed }) => speed),
  ofFact("rangeOf(Enemy)", "How far it attacks from.", ({ range }) => range),
  ofFact("moving(Enemy)", "1 if it was last seen on the move.", ({ moving }) => moving),
  ofFact("reloading(Enemy)", "1 if it was last seen reloading.", ({ reloading }) => reloading),
  defineMeasure({
    name: "drift",
    summary: "How far it is believed to have moved since it was stored under that key.",
    needs: ["TeamMember"],
    ...ofEnemy,
    measure({ enemyKey, beliefs }, npc) {
      const [now, then] = [beliefs.place(npc, enemyKey), npc.blackboard.point(enemyKey)];
      return now && then ? separationOf(now, then) : FAR;
    },
  }),
  ofLine({
    name: "covered",
    parameter: "enemyKey",
    summary: "1 if it is believed to be on a cover spot that faces the NPC.",
    holds: (here, place, { exposure }) => exposure.isCoveredFrom(place, here),
  }),
  ofLine({
    name: "lineTo",
    summary: "1 if a shot fired standing would get there.",
    work: SIGHT_WORK,
    holds: (here, place, { exposure }) => exposure.hasLine(here, place),
  }),
  ofLine({
    name: "lineNear",
    summary: "1 if it would get there, or hit the cover in front.",
    work: SIGHT_WORK,
    holds: (here, place, { exposure, rays }) =>
      (1 - rays.trace(here, place)) * separationOf(here, place) < COVER_METRES &&
      exposure.overlaps.distance(here, place) < Infinity,
  }),
  ofLine({
    name: "arcTo",
    summary: "1 if something thrown would get there.",
    work: SIGHT_WORK,
    holds: (here, place, { rays }) => rays.lob(here, place) > 1,
  }),
  ofLine({
    name: "mateInLine",
    summary: "1 if a team-mate stands on the line to it.",
    needs: ["TeamMember"],
    work: SIGHT_WORK,
    holds: (here, place, { exposure }, eid) => exposure.isMateInLine(eid, here, place),
  }),
  ofLine({
    name: "spaceBehind",
    parameter: "enemyKey",
    summary: "1 if the next tile away from it is bare, straight back or to either side.",
    holds(here, place, { exposure }) {
      const [dx, dy] = [(here.x - place.x) / (gap(here, place) || 1), (here.y - place.y) / (gap(here, place) || 1)];
      return [0, -1, 1].some((side) =>
        exposure.surfaces.isBare(exposure.surfaces.step(here, dx - side * dy, dy + side * dx)),
      );
    },
  }),
  defineMeasure({
    name: "mateNear",
    summary: "1 if a team-mate is that near to it.",
    needs: ["TeamMember"],
    fields: { placeKey: field.key("any"), metresKey: field.key("any") },
    uses,
    measure({ placeKey, metresKey, beliefs, exposure }, npc) {
      const place = beliefs.place(npc, placeKey);
      return +(
        place !== undefined &&
        exposure.anyMate(npc.eid, place, Math.min(THREAT_METRES, npc.blackboard.number(metresKey) || 0))
      );
    },
  }),
];

const finders = [
  defineFinder({
    name: "KnownEnemies",
    summary:
      "The nearest living enemies: the threats, those that are lost or were only heard, or any that the team believes in. `Lost` and `Any` need `TeamMember`.",
    needs: ({ which }) => (which === "Threats" ? [] : ["TeamMember"]),
    fields: {
      which: field.choice(["Threats", "Lost", "Any"], { default: "Threats" }),
      within: field.number({ min: 0, default: THREAT_METRES, summary: "For `Lost` and `Any`." }),
    },
    uses,
    find({ which, within, beliefs }, npc, targets) {
      const here = beliefs.here(npc);
      const main = beliefs.about(npc, Keys.Threat);
      const { markers } = beliefs.team(npc);
      for (const fact of which === "Threats" ? beliefs.threatsTo(npc.eid) : beliefs.enemiesNear(npc, within)) {
        if (which === "Lost" && fact.certainty === 1 && beliefs.age(fact) < LOST_SECONDS) continue;
        targets.offerFact(
          fact === main || markers.some(({ enemy }) => enemy === fact.id) ? 0 : separationOf(here, fact),
          fact,
        );
      }
    },
  }),
  defineFinder({
    name: "HidingPlaces",
    summary: "One place in a list: at 0 where the enemy was last known to be, and then the cover spots near that.",
    fields: { enemyKey: field.key("coordinates", { default: "Foe" }), index: formulaField },
    tagsWithin: ({ index }) => [...index.measures],
    uses,
    find({ enemyKey, index, beliefs }, npc, targets) {
      const last = beliefs.place(npc, enemyKey);
      if (!last) return;
      const places: Place[] = [last];
      const spots = beliefs
        .coverNear(last, HIDING_METRES)
        .sort((a, b) => separationOf(last, a) - separationOf(last, b));
      for (const spot of spots)
        if (places.every((other) => separationOf(other, spot) >= APART_METRES)) places.push(spot);
      const place = places[Math.floor(index.value(npc))];
      if (place) targets.offer(0, place);
    },
  }),
  defineFinder({
    name: "Refuges",
    summary:
      "Rooms that are further from the threats than the NPC is, by a way that it can take before they do. Failing those, the far corners of its own.",
    uses,
    find({ beliefs, routes, exposure }, npc, targets) {
      const threats = beliefs.threatsTo(npc.eid);
      const here = beliefs.here(npc);
      const clearance = (place: Place): number =>
        Math.min(FAR, ...threats.map((threat) => separationOf(threat, place)));
      const search = routes.from(npc, false);
      const isSafe = new Set([search.nth(0)]);
      for (let index = 1; index < MAX_REFUGES_LOOKED_AT; index++) {
        const arrival = search.nth(index);
        if (!arrival) break;
        if (!isSafe.has(arrival.from) || clearance(arrival) < Math.min(clearance(here), arrival.metres)) continue;
        isSafe.add(arrival);
        const gained = Math.min(THREAT_METRES, clearance(arrival.room)) - clearance(here);
        if (gained > APART_METRES) targets.offer(arrival.metres / 2 - gained, arrival.room);
      }
      const room = search.nth(0)?.room;
      if (!room || targets.values.length > 0) return;
      for (const x of [room.left + 1.5, room.right - 1.5]) {
        for (const y of [room.top + 1.5, room.bottom - 1.5]) {
          const corner = exposure.surfaces.of(room)?.beside(room, x, y) as Place;
          const gained = clearance(corner) - Math.max(clearance(here) + APART_METRES, separationOf(here, corner));
          if (gained > 0 && exposure.surfaces.isBare(corner)) targets.offer(-gained, corner);
        }
      }
    },
  }),
];

export const enemyTags: readonly TagDefinition[] = [...measures, ...finders];
