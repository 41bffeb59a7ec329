import type { Npc, Targets } from "@populace/behavior";
import {
  defineFinder,
  defineMeasure,
  defineOperator,
  FAR,
  Keys,
  measureWith,
  NEEDS_TEAM,
  PATH_WORK,
  subjectOf,
} from "@populace/behavior";
import { blackboardKey, type Key, type TagDefinition } from "@populace/content";
import { Transforms } from "@populace/core";
import { type Exit, Fixtures, type Room, Rooms } from "@populace/navigation";
import { z } from "zod";
import { Beliefs, gap } from "./beliefs.js";
import { Claims } from "./claims.js";
import { Reports } from "./reports.js";
import { exitsTo } from "./room-search.js";
import { locked, Routes } from "./routes.js";
import { Scouting } from "./scouting.js";
import { Leaders, TeamMembers } from "./teams.js";
import { doorstepOf, travel } from "./travel.js";

const MOST_DOORS_TRIED = 3;
const MOST_ROOMS_LOOKED_AT = 400;
/** A marker on a place counts for its whole room, and for this far round. */
const MARKED_METRES = 3;
/** As far as it can examine anything. */
const EXAMINED_METRES = 2.5;

function metres(npc: Npc, key: Key, forces: boolean): number {
  const goal = npc.world.use(Beliefs).place(npc, key);
  return (goal && npc.world.use(Routes).metresTo(npc, goal, forces)) ?? FAR;
}

function knowsOfLocks(npc: Npc): boolean {
  return npc.world.use(Beliefs).team(npc).doors.all.length > 0;
}

function secondsSince(npc: Npc, room: Room | undefined, when: "visitedAt" | "searchedAt"): number {
  const tick = room && npc.world.use(Beliefs).team(npc).rooms.get(room.key)?.[when];
  return tick ? (npc.world.tick - tick) * npc.world.dt : FAR;
}

const measures = [
  locked,
  defineMeasure("distance(Place)", "The straight line to where it is believed to be.", (npc, key) => {
    const beliefs = npc.world.use(Beliefs);
    const place = beliefs.place(npc, key);
    return place ? gap(beliefs.here(npc), place) : FAR;
  }),
  defineMeasure("route(Place)", "The walk there over the rooms, by no door that is known to be locked.", (npc, key) =>
    metres(npc, key, false),
  ),
  defineMeasure("reachable(Place)", "1 if there is such a walk.", (npc, key) => +(metres(npc, key, false) < FAR)),
  measureWith(
    NEEDS_TEAM,
    defineMeasure("detour(Place)", "The metres that known locks add to it.", (npc, key) =>
      knowsOfLocks(npc) ? metres(npc, key, false) - metres(npc, key, true) : 0,
    ),
  ),
  measureWith(
    NEEDS_TEAM,
    defineMeasure(
      "cutOff(Place)",
      "1 if the team knows of locks, and there is no way round them.",
      (npc, key) => +(knowsOfLocks(npc) && metres(npc, key, false) === FAR),
    ),
  ),
  defineMeasure(
    "walkable(Place)",
    "1 if it is reachable, and the tiles let this body get to the first door on the way.",
    (npc, key) => {
      const goal = npc.world.use(Beliefs).place(npc, key);
      const arrival = goal && npc.world.use(Routes).to(npc, goal);
      if (!goal || !arrival) return 0;
      const exit = exitsTo(arrival).find(({ door }) => door);
      const { x, y } = exit ? doorstepOf(exit) : goal;
      return +npc.canReach(x, y, 1);
    },
    PATH_WORK,
  ),
  defineMeasure("inside(Place)", "1 if it is in that room.", (npc, key) => {
    const beliefs = npc.world.use(Beliefs);
    return +(beliefs.room(npc, key) === beliefs.room(npc, Keys.OwnerCoordinates));
  }),
  defineMeasure("nextDoor(Place)", "1 if it is in that room, or in one beside it.", (npc, key) => {
    const beliefs = npc.world.use(Beliefs);
    const [there, here] = [beliefs.room(npc, key), beliefs.room(npc, Keys.OwnerCoordinates)];
    return +(there === here || (here?.exits.some(({ to }) => to === there) ?? false));
  }),
  measureWith(
    NEEDS_TEAM,
    defineMeasure("sinceVisited(Place)", "Seconds since a team-mate was in that room.", (npc, key) =>
      secondsSince(npc, npc.world.use(Beliefs).room(npc, key), "visitedAt"),
    ),
  ),
  measureWith(
    NEEDS_TEAM,
    defineMeasure("harmIn(Place)", "The health that it has lost in that room, halved every 120 s.", (npc, key) => {
      const room = npc.world.use(Beliefs).room(npc, key);
      return room ? npc.world.use(TeamMembers).harmIn(npc.entity, room.key) : 0;
    }),
  ),
  defineMeasure(
    "shut(Door)",
    "1 if the door is shut. This is the truth, so ask it only of one in view.",
    ({ world, blackboard }, key) => {
      const door = blackboard.entity(key);
      return +(world.use(Fixtures).has[door] === 1 && world.use(Fixtures).isSolid(door));
    },
  ),
  defineMeasure(
    "claimed(Target)",
    "1 if a team-mate has claimed it.",
    ({ world, entity, blackboard }, key) => +world.use(Claims).isTakenFrom(entity, subjectOf(blackboard.target(key))),
  ),
  defineMeasure("roomClaimed(Place)", "1 if a team-mate has claimed that room.", (npc, key) => {
    const room = npc.world.use(Beliefs).room(npc, key);
    return +(room !== undefined && npc.world.use(Claims).isTakenFrom(npc.entity, subjectOf({ x: room.x, y: room.y })));
  }),
  measureWith(
    NEEDS_TEAM,
    defineMeasure("marked(Target)", "1 if the leader has marked it, or the room that it is in.", (npc, key) => {
      const beliefs = npc.world.use(Beliefs);
      const { markers } = beliefs.team(npc);
      const place = markers.length > 0 ? beliefs.place(npc, key) : undefined;
      if (!place) return 0;
      const rooms = npc.world.use(Rooms);
      return +markers.some((marker) => {
        if (marker.until <= npc.world.tick) return false;
        if (marker.enemy) return marker.enemy === subjectOf(npc.blackboard.target(key));
        return gap(marker, place) <= MARKED_METRES || rooms.at(marker.x, marker.y) === rooms.at(place.x, place.y);
      });
    }),
  ),
  defineMeasure("fromLeader(Place)", "The straight line from there to the team's nearest leader.", (npc, key) => {
    const { world, transforms } = npc;
    const leaders = world.use(Leaders);
    const beliefs = world.use(Beliefs);
    const place = leaders.count > 0 ? beliefs.place(npc, key) : undefined;
    let least = FAR;
    for (const leader of leaders.members()) {
      if (place && leader !== npc.entity && npc.vitals.canAct(leader) && beliefs.areMates(leader, npc.entity))
        least = Math.min(least, gap(place, { x: transforms.x[leader], y: transforms.y[leader] }));
    }
    return least;
  }),
];

function offerRooms(npc: Npc, targets: Targets, forces: boolean, isWanted: (room: Room) => boolean): void {
  const routes = npc.world.use(Routes);
  const search = routes.from(npc, forces);
  let index = 1;
  for (let arrival = search.nth(index); arrival && index < MOST_ROOMS_LOOKED_AT; arrival = search.nth(++index)) {
    if (!targets.wants(arrival.metres)) break;
    if (isWanted(arrival.room)) targets.offer(arrival.metres, arrival.room);
  }
  routes.charge(npc, index);
}

const finders = [
  defineFinder({
    name: "UnvisitedRooms",
    summary:
      "The nearest rooms that no team-mate has been in for `seconds`, and any that the leader has marked. A few may lie behind known locks.",
    needs: ["TeamMember"],
    fields: { seconds: z.number().min(0).default(120) },
    find({ seconds }, npc, targets) {
      const rooms = npc.world.use(Rooms);
      const isDue = (room: Room): boolean => secondsSince(npc, room, "visitedAt") >= seconds;
      for (const { x, y, enemy, since, until } of npc.world.use(Beliefs).team(npc).markers) {
        const room = enemy || until <= npc.world.tick ? undefined : rooms.at(x, y);
        if (room && secondsSince(npc, room, "visitedAt") > (npc.world.tick - since) * npc.world.dt)
          targets.offer(0, room);
      }
      offerRooms(npc, targets, false, isDue);
      if (!knowsOfLocks(npc)) return;
      // So that a vault which cannot be entered does not take every place.
      let allowed = targets.most >> 1;
      const open = npc.world.use(Routes).from(npc, false);
      offerRooms(npc, targets, true, (room) => isDue(room) && !open.reach(room) && allowed-- > 0);
    },
  }),
  defineFinder({
    name: "LockedDoors",
    summary:
      "The first locked door on the shortest way to the goal, and then on the ways that avoid it. Each is placed at its doorstep.",
    needs: ["TeamMember"],
    fields: { goalKey: blackboardKey("coordinates", "Goal") },
    find({ goalKey }, npc, targets) {
      const routes = npc.world.use(Routes);
      const room = npc.world.use(Beliefs).room(npc, goalKey);
      for (const tried: Exit[] = []; room && tried.length < MOST_DOORS_TRIED; ) {
        const search = routes.avoiding(npc, true, tried);
        const arrival = search.reach(room);
        routes.charge(npc, search.size);
        const exit = arrival && exitsTo(arrival).find((each) => routes.isLocked(npc, each));
        if (!exit) return;
        targets.offer(tried.push(exit), doorstepOf(exit), npc.world.handle(exit.door));
      }
    },
  }),
  defineFinder({
    name: "RoomDoors",
    summary:
      "The doors of the room that it is in. Each is placed at its doorstep: the one on this side or, given `awayFromKey`, the one further from that.",
    fields: { awayFromKey: blackboardKey("coordinates").optional() },
    find({ awayFromKey }, npc, targets) {
      const beliefs = npc.world.use(Beliefs);
      const shunned = awayFromKey === undefined ? undefined : beliefs.place(npc, awayFromKey);
      for (const exit of beliefs.room(npc, Keys.OwnerCoordinates)?.exits ?? []) {
        const [near, far] = [doorstepOf(exit), { x: exit.farX, y: exit.farY }];
        const side = shunned && gap(far, shunned) > gap(near, shunned) ? far : near;
        if (exit.door) targets.offer(gap(beliefs.here(npc), side), side, npc.world.handle(exit.door));
      }
    },
  }),
];

const operators = [
  travel,
  defineOperator({
    name: "ExamineOperator",
    summary:
      "Tells the team the truth about an entity within reach: whether a door is locked, what a container holds, or that an item has gone.",
    fields: { targetKey: blackboardKey("coordinates", "Target") },
    start({ targetKey }, npc) {
      const { world, entity, blackboard } = npc;
      const beliefs = world.use(Beliefs);
      const [target, place, fact] = [
        blackboard.entity(targetKey),
        blackboard.point(targetKey),
        beliefs.recorded(npc, targetKey),
      ];
      if (!place || gap(beliefs.here(npc), place) > EXAMINED_METRES) return;
      const holder = world.withId(fact?.holder ?? 0);
      if (fact) beliefs.team(npc).erase(fact.id);
      const subject = holder || target;
      if (world.use(Transforms).has[subject] && npc.transforms.distance(entity, subject) <= EXAMINED_METRES)
        world.use(Reports).anything(entity, subject, true);
    },
  }),
  defineOperator({
    name: "SurveyOperator",
    summary: "Looks all round for things, as a team's members do twice a second.",
    needs: ["TeamMember"],
    fields: {},
    start: (_, { world, entity }) => void (world.use(TeamMembers).has[entity] && world.use(Scouting).survey(entity)),
  }),
  defineOperator({
    name: "NoteSearchedOperator",
    summary: "Tells the team that a room has been searched.",
    needs: ["TeamMember"],
    fields: { targetKey: blackboardKey("coordinates", "Room") },
    start({ targetKey }, npc) {
      const beliefs = npc.world.use(Beliefs);
      const room = beliefs.room(npc, targetKey);
      if (room) beliefs.team(npc).noteOn(room.key).searchedAt = npc.world.tick;
    },
  }),
  defineOperator({
    name: "DisbelieveOperator",
    summary: "Erases what the team knows of an entity.",
    needs: ["TeamMember"],
    fields: { targetKey: blackboardKey("coordinates", "Target") },
    start: ({ targetKey }, npc) =>
      npc.world
        .use(Beliefs)
        .team(npc)
        .erase(subjectOf(npc.blackboard.target(targetKey))),
  }),
];

export const placeTags: readonly TagDefinition[] = [...measures, ...finders, ...operators];
