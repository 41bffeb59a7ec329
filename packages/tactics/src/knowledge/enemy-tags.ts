import type { Npc, Point } from "@populace/behavior";
import {
  defineFinder,
  defineMeasure,
  FAR,
  formulaField,
  Keys,
  type Measure,
  measureWith,
  NEEDS_TEAM,
  SIGHT_WORK,
} from "@populace/behavior";
import { blackboardKey, type Key, type TagDefinition } from "@populace/content";
import { Rays } from "@populace/navigation";
import { z } from "zod";
import { Beliefs, gap, THREAT_METRES } from "./beliefs.js";
import { Exposure } from "./exposure.js";
import type { Fact } from "./facts.js";
import { Routes } from "./routes.js";
import { TeamMembers } from "./teams.js";

/** An enemy that no one has placed for this long is lost. */
const LOST_SECONDS = 2;
/** A shot that is stopped this near its aim has hit what the enemy hides behind. */
const COVER_METRES = 1.6;
const HIDING_METRES = 8;
/** Hiding places nearer to each other than this are one. */
const APART_METRES = 3;
const MOST_REFUGES_LOOKED_AT = 24;

function ofFact(
  signature: string,
  summary: string,
  read: (fact: Fact, beliefs: Beliefs) => number,
  otherwise = 0,
): Measure {
  return defineMeasure(signature, summary, (npc, key) => {
    const beliefs = npc.world.use(Beliefs);
    const fact = beliefs.about(npc, key);
    return fact ? read(fact, beliefs) : otherwise;
  });
}

/** For a measure of the line from the NPC to a place, which is 0 if there is none. */
function ofLine(read: (here: Point, place: Point, npc: Npc, key: Key) => boolean): Measure["measure"] {
  return (npc, key) => {
    const beliefs = npc.world.use(Beliefs);
    const place = beliefs.place(npc, key);
    return +(place !== undefined && read(beliefs.here(npc), place, npc, key));
  };
}

function enemiesNear(npc: Npc, range: number): Fact[] {
  const beliefs = npc.world.use(Beliefs);
  const { x, y } = beliefs.here(npc);
  return beliefs
    .team(npc)
    .enemies.near(x, y, range)
    .filter(({ health }) => health > 0);
}

function sumOverThreats({ world, entity }: Npc, read: (threat: Fact) => number): number {
  let sum = 0;
  for (const threat of world.use(Beliefs).threatsTo(entity)) sum += read(threat);
  return sum;
}

const measures = [
  defineMeasure(
    "threats",
    "Living enemies within 30 m that the team saw, or was hurt by, in the last 10 s. The nearest 4 count. Without `TeamMember`, those that it sees now.",
    ({ world, entity }) => world.use(Beliefs).threatsTo(entity).length,
  ),
  measureWith(
    NEEDS_TEAM,
    defineMeasure(
      "suspects",
      "Enemies within 30 m that the team believes in at all.",
      (npc) => enemiesNear(npc, THREAT_METRES).length,
    ),
  ),
  defineMeasure("enemyStrength", "Health times firepower, summed over the threats.", (npc) =>
    sumOverThreats(npc, ({ health, firepower }) => health * firepower),
  ),
  measureWith(
    NEEDS_TEAM,
    defineMeasure(
      "teamStrength",
      "The same, over itself and the team-mates within 14 m.",
      ({ world, entity }) => world.use(TeamMembers).strength[entity],
    ),
  ),
  defineMeasure("menace", "The damage a second that the threats could do it, were nothing in between.", (npc) => {
    const [exposure, here] = [npc.world.use(Exposure), npc.world.use(Beliefs).here(npc)];
    return sumOverThreats(npc, (threat) => exposure.menace(threat, here));
  }),
  defineMeasure(
    "danger",
    "The same, from those that have a line to it as it stands.",
    (npc) => npc.world.use(Exposure).danger(npc, npc.world.use(Beliefs).here(npc)),
    SIGHT_WORK,
  ),
  measureWith(
    NEEDS_TEAM,
    defineMeasure(
      "sinceShotAt",
      "Seconds since it was hit, or a shot was aimed at it or within 2 m of it.",
      ({ world, entity }) => {
        const tick = world.use(TeamMembers).shotAt[entity];
        return tick ? (world.tick - tick) * world.dt : FAR;
      },
    ),
  ),
  defineMeasure("clearance(Place)", "The straight line from there to the nearest threat.", (npc, key) => {
    const beliefs = npc.world.use(Beliefs);
    const place = beliefs.place(npc, key);
    return place ? Math.min(FAR, ...beliefs.threatsTo(npc.entity).map((threat) => gap(threat, place))) : 0;
  }),
  measureWith(
    NEEDS_TEAM,
    defineMeasure(
      "enemiesIn(Place)",
      "The firepower of the enemies believed to be in that room, each by its confidence.",
      (npc, key) => {
        const beliefs = npc.world.use(Beliefs);
        const room = beliefs.room(npc, key);
        const facts = room ? beliefs.factsIn(room, beliefs.team(npc).enemies) : [];
        return facts.reduce((sum, fact) => sum + (fact.health > 0 ? fact.firepower * beliefs.confidence(fact) : 0), 0);
      },
    ),
  ),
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
  measureWith(
    NEEDS_TEAM,
    defineMeasure(
      "drift(Enemy)",
      "How far it is believed to have moved since it was stored under that key.",
      (npc, key) => {
        const [now, then] = [npc.world.use(Beliefs).place(npc, key), npc.blackboard.point(key)];
        return now && then ? gap(now, then) : FAR;
      },
    ),
  ),
  defineMeasure(
    "covered(Enemy)",
    "1 if it is believed to be on a cover spot that faces the NPC.",
    ofLine((here, place, { world }) => world.use(Exposure).isCoveredFrom(place, here)),
  ),
  defineMeasure(
    "lineTo(Place)",
    "1 if a shot fired standing would get there.",
    ofLine((here, place, { world }) => world.use(Exposure).hasLine(here, place)),
    SIGHT_WORK,
  ),
  defineMeasure(
    "lineNear(Place)",
    "1 if it would get there, or hit the cover in front.",
    ofLine(
      (here, place, { world }) =>
        (1 - world.use(Rays).trace(here.x, here.y, place.x, place.y)) * gap(here, place) < COVER_METRES,
    ),
    SIGHT_WORK,
  ),
  defineMeasure(
    "arcTo(Place)",
    "1 if something thrown would get there.",
    ofLine((here, place, { world }) => world.use(Rays).lob(here.x, here.y, place.x, place.y) > 1),
    SIGHT_WORK,
  ),
  measureWith(
    NEEDS_TEAM,
    defineMeasure(
      "mateInLine(Place)",
      "1 if a team-mate stands on the line to it.",
      ofLine((here, place, { world, entity }) => world.use(Exposure).isMateInLine(entity, here, place)),
      SIGHT_WORK,
    ),
  ),
  defineMeasure(
    "spaceBehind(Enemy)",
    "1 if the next tile away from it is bare, straight back or to either side.",
    ofLine((here, place, { world }) => {
      const [dx, dy] = [(here.x - place.x) / (gap(here, place) || 1), (here.y - place.y) / (gap(here, place) || 1)];
      return [0, -1, 1].some((side) =>
        world.use(Exposure).isBare({ x: here.x + dx - side * dy, y: here.y + dy + side * dx }),
      );
    }),
  ),
  measureWith(
    NEEDS_TEAM,
    defineMeasure("mateNear(Place, Metres)", "1 if a team-mate is that near to it.", (npc, key, metres) => {
      const place = npc.world.use(Beliefs).place(npc, key);
      return +(
        place !== undefined &&
        npc.world.use(Exposure).anyMate(npc.entity, place, Math.min(THREAT_METRES, npc.blackboard.number(metres) || 0))
      );
    }),
  ),
];

const finders = [
  defineFinder({
    name: "KnownEnemies",
    summary:
      "The nearest living enemies: the threats, those that are lost or were only heard, or any that the team believes in. `Lost` and `Any` need `TeamMember`.",
    needs: ({ which }) => (which === "Threats" ? [] : ["TeamMember"]),
    fields: {
      which: z.enum(["Threats", "Lost", "Any"]).default("Threats"),
      within: z.number().min(0).default(THREAT_METRES).describe("For `Lost` and `Any`."),
    },
    find({ which, within }, npc, targets) {
      const beliefs = npc.world.use(Beliefs);
      const here = beliefs.here(npc);
      const main = beliefs.about(npc, Keys.Threat);
      const { markers } = beliefs.team(npc);
      for (const fact of which === "Threats" ? beliefs.threatsTo(npc.entity) : enemiesNear(npc, within)) {
        if (which === "Lost" && fact.certainty === 1 && beliefs.age(fact) < LOST_SECONDS) continue;
        targets.offerFact(fact === main || markers.some(({ enemy }) => enemy === fact.id) ? 0 : gap(here, fact), fact);
      }
    },
  }),
  defineFinder({
    name: "HidingPlaces",
    summary: "One place in a list: at 0 where the enemy was last known to be, and then the cover spots near that.",
    fields: { enemyKey: blackboardKey("coordinates", "Foe"), index: formulaField },
    tagsWithin: ({ index }) => [...index.measures],
    find({ enemyKey, index }, npc, targets) {
      const beliefs = npc.world.use(Beliefs);
      const last = beliefs.place(npc, enemyKey);
      if (!last) return;
      const places: Point[] = [last];
      const spots = beliefs.coverNear(last, HIDING_METRES).sort((a, b) => gap(last, a) - gap(last, b));
      for (const spot of spots) if (places.every((other) => gap(other, spot) >= APART_METRES)) places.push(spot);
      const place = places[Math.floor(index.value(npc))];
      if (place) targets.offer(0, place);
    },
  }),
  defineFinder({
    name: "Refuges",
    summary:
      "Rooms that are further from the threats than the NPC is, by a way that it can take before they do. Failing those, the far corners of its own.",
    fields: {},
    find(_, npc, targets) {
      const beliefs = npc.world.use(Beliefs);
      const threats = beliefs.threatsTo(npc.entity);
      const here = beliefs.here(npc);
      const clearance = (place: Point): number => Math.min(FAR, ...threats.map((threat) => gap(threat, place)));
      const search = npc.world.use(Routes).from(npc, false);
      const isSafe = new Set([search.nth(0)]);
      for (let index = 1; index < MOST_REFUGES_LOOKED_AT; index++) {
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
          const gained = clearance({ x, y }) - Math.max(clearance(here) + APART_METRES, gap(here, { x, y }));
          if (gained > 0 && npc.world.use(Exposure).isBare({ x, y })) targets.offer(-gained, { x, y });
        }
      }
    },
  }),
];

export const enemyTags: readonly TagDefinition[] = [...measures, ...finders];
