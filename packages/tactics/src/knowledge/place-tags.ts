import type { Npc, Targets } from "@populace/behavior";
import { defineFinder, defineMeasure, defineOperator, FAR, Keys, PATH_WORK, subjectOf } from "@populace/behavior";
import { field, type Key, type TagDefinition } from "@populace/content";
import { gap, Transforms } from "@populace/core";
import { type Exit, Fixtures, type Room, Rooms } from "@populace/navigation";
import { Beliefs } from "./beliefs.js";
import { Claims } from "./claims.js";
import { Reports } from "./reports.js";
import { exitsTo } from "./room-search.js";
import { locked, Routes } from "./routes.js";
import { Scouting } from "./scouting.js";
import { Leaders, TeamMembers } from "./teams.js";
import { travel } from "./travel.js";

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
  defineMeasure({
    name: "distance",
    summary: "The straight line to where it is believed to be.",
    fields: { placeKey: field.key("any") },
    uses: { beliefs: Beliefs },
    measure({ placeKey, beliefs }, npc) {
      const place = beliefs.place(npc, placeKey);
      return place ? Math.min(FAR, npc.transforms.overlaps.distance(beliefs.here(npc), place)) : FAR;
    },
  }),
  defineMeasure({
    name: "route",
    summary: "The walk there over the rooms, by no door that is known to be locked.",
    fields: { placeKey: field.key("any") },
    measure: ({ placeKey }, npc) => metres(npc, placeKey, false),
  }),
  defineMeasure({
    name: "reachable",
    summary: "1 if there is such a walk.",
    fields: { placeKey: field.key("any") },
    measure: ({ placeKey }, npc) => +(metres(npc, placeKey, false) < FAR),
  }),
  defineMeasure({
    name: "detour",
    summary: "The metres that known locks add to it.",
    needs: ["TeamMember"],
    fields: { placeKey: field.key("any") },
    measure: ({ placeKey }, npc) =>
      knowsOfLocks(npc) ? metres(npc, placeKey, false) - metres(npc, placeKey, true) : 0,
  }),
  defineMeasure({
    name: "cutOff",
    summary: "1 if the team knows of locks, and there is no way round them.",
    needs: ["TeamMember"],
    fields: { placeKey: field.key("any") },
    measure: ({ placeKey }, npc) => +(knowsOfLocks(npc) && metres(npc, placeKey, false) === FAR),
  }),
  defineMeasure({
    name: "walkable",
    summary: "1 if it is reachable, and the tiles let this body get to the first door on the way.",
    fields: { placeKey: field.key("any") },
    uses: { beliefs: Beliefs, routes: Routes },
    work: PATH_WORK,
    measure({ placeKey, beliefs, routes }, npc) {
      const goal = beliefs.place(npc, placeKey);
      const arrival = goal && routes.to(npc, goal);
      if (!goal || !arrival) return 0;
      const exit = exitsTo(arrival).find(({ door }) => door);
      return +npc.canReach(exit?.near ?? goal, 1);
    },
  }),
  defineMeasure({
    name: "inside",
    summary: "1 if it is in that room.",
    fields: { placeKey: field.key("any") },
    uses: { beliefs: Beliefs },
    measure({ placeKey, beliefs }, npc) {
      return +(beliefs.room(npc, placeKey) === beliefs.room(npc, Keys.OwnerCoordinates));
    },
  }),
  defineMeasure({
    name: "nextDoor",
    summary: "1 if it is in that room, or in one beside it.",
    fields: { placeKey: field.key("any") },
    uses: { beliefs: Beliefs },
    measure({ placeKey, beliefs }, npc) {
      const [there, here] = [beliefs.room(npc, placeKey), beliefs.room(npc, Keys.OwnerCoordinates)];
      return +(there === here || (here?.exits.some(({ to }) => to === there) ?? false));
    },
  }),
  defineMeasure({
    name: "sinceVisited",
    summary: "Seconds since a team-mate was in that room.",
    needs: ["TeamMember"],
    fields: { placeKey: field.key("any") },
    uses: { beliefs: Beliefs },
    measure: ({ placeKey, beliefs }, npc) => secondsSince(npc, beliefs.room(npc, placeKey), "visitedAt"),
  }),
  defineMeasure({
    name: "harmIn",
    summary: "The health that it has lost in that room, halved every 120 s.",
    needs: ["TeamMember"],
    fields: { placeKey: field.key("any") },
    uses: { beliefs: Beliefs, teamMembers: TeamMembers },
    measure({ placeKey, beliefs, teamMembers }, npc) {
      const room = beliefs.room(npc, placeKey);
      return room ? teamMembers.harmIn(npc.eid, room.key) : 0;
    },
  }),
  defineMeasure({
    name: "shut",
    summary: "1 if the door is shut. This is the truth, so ask it only of one in view.",
    fields: { doorKey: field.key("any") },
    uses: { fixtures: Fixtures },
    measure({ doorKey, fixtures }, { blackboard }) {
      const door = blackboard.entity(doorKey);
      return +(fixtures.has[door] === 1 && fixtures.isSolid(door));
    },
  }),
  defineMeasure({
    name: "claimed",
    summary: "1 if a team-mate has claimed it.",
    fields: { targetKey: field.key("any") },
    uses: { claims: Claims },
    measure: ({ targetKey, claims }, { eid, blackboard }) =>
      +claims.isTakenFrom(eid, subjectOf(blackboard.target(targetKey))),
  }),
  defineMeasure({
    name: "roomClaimed",
    summary: "1 if a team-mate has claimed that room.",
    fields: { placeKey: field.key("any") },
    uses: { beliefs: Beliefs, claims: Claims },
    measure({ placeKey, beliefs, claims }, npc) {
      const room = beliefs.room(npc, placeKey);
      return +(room !== undefined && claims.isTakenFrom(npc.eid, subjectOf(room)));
    },
  }),
  defineMeasure({
    name: "marked",
    summary: "1 if the leader has marked it, or the room that it is in.",
    needs: ["TeamMember"],
    fields: { targetKey: field.key("any") },
    uses: { beliefs: Beliefs, rooms: Rooms },
    measure({ targetKey, beliefs, rooms }, npc) {
      const { markers } = beliefs.team(npc);
      const place = markers.length > 0 ? beliefs.place(npc, targetKey) : undefined;
      if (!place) return 0;
      return +markers.some((marker) => {
        if (marker.until <= npc.world.tick) return false;
        if (marker.enemy) return marker.enemy === subjectOf(npc.blackboard.target(targetKey));
        return npc.transforms.overlaps.distance(marker, place) <= MARKED_METRES || rooms.at(marker) === rooms.at(place);
      });
    },
  }),
  defineMeasure({
    name: "fromLeader",
    summary: "The straight line from there to the team's nearest leader.",
    fields: { placeKey: field.key("any") },
    uses: { leaders: Leaders, beliefs: Beliefs },
    measure({ placeKey, leaders, beliefs }, npc) {
      const { transforms } = npc;
      const place = leaders.count > 0 ? beliefs.place(npc, placeKey) : undefined;
      let least = FAR;
      for (const leader of leaders.members()) {
        if (place && leader !== npc.eid && npc.vitals.canAct(leader) && beliefs.areMates(leader, npc.eid))
          least = Math.min(least, gap(place, transforms.placeOf(leader)));
      }
      return least;
    },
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
    fields: { seconds: field.number({ min: 0, default: 120 }) },
    uses: { rooms: Rooms, beliefs: Beliefs, routes: Routes },
    find({ seconds, rooms, beliefs, routes }, npc, targets) {
      const isDue = (room: Room): boolean => secondsSince(npc, room, "visitedAt") >= seconds;
      for (const marker of beliefs.team(npc).markers) {
        const { enemy, since, until } = marker;
        const room = enemy || until <= npc.world.tick ? undefined : rooms.at(marker);
        if (room && secondsSince(npc, room, "visitedAt") > (npc.world.tick - since) * npc.world.dt)
          targets.offer(0, room);
      }
      offerRooms(npc, targets, false, isDue);
      if (!knowsOfLocks(npc)) return;
      // So that a vault which cannot be entered does not take every place.
      let allowed = targets.most >> 1;
      const open = routes.from(npc, false);
      offerRooms(npc, targets, true, (room) => isDue(room) && !open.reach(room) && allowed-- > 0);
    },
  }),
  defineFinder({
    name: "LockedDoors",
    summary:
      "The first locked door on the shortest way to the goal, and then on the ways that avoid it. Each is placed at its doorstep.",
    needs: ["TeamMember"],
    fields: { goalKey: field.key("coordinates", { default: "Goal" }) },
    uses: { routes: Routes, beliefs: Beliefs },
    find({ goalKey, routes, beliefs }, npc, targets) {
      const room = beliefs.room(npc, goalKey);
      for (const tried: Exit[] = []; room && tried.length < MOST_DOORS_TRIED; ) {
        const search = routes.avoiding(npc, true, tried);
        const arrival = search.reach(room);
        routes.charge(npc, search.size);
        const exit = arrival && exitsTo(arrival).find((each) => routes.isLocked(npc, each));
        if (!exit) return;
        targets.offer(tried.push(exit), exit.near, npc.world.handle(exit.door));
      }
    },
  }),
  defineFinder({
    name: "RoomDoors",
    summary:
      "The doors of the room that it is in. Each is placed at its doorstep: the one on this side or, given `awayFromKey`, the one further from that.",
    fields: { awayFromKey: field.key("coordinates", { optional: true }) },
    uses: { beliefs: Beliefs },
    find({ awayFromKey, beliefs }, npc, targets) {
      const shunned = awayFromKey === undefined ? undefined : beliefs.place(npc, awayFromKey);
      for (const exit of beliefs.room(npc, Keys.OwnerCoordinates)?.exits ?? []) {
        const { near, far } = exit;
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
    fields: { targetKey: field.key("coordinates", { default: "Target" }) },
    uses: { beliefs: Beliefs, transforms: Transforms, reports: Reports },
    start({ targetKey, beliefs, transforms, reports }, npc) {
      const { world, eid, blackboard } = npc;
      const [target, place, fact] = [
        blackboard.entity(targetKey),
        blackboard.point(targetKey),
        beliefs.recorded(npc, targetKey),
      ];
      if (!place || npc.transforms.overlaps.distance(beliefs.here(npc), place) > EXAMINED_METRES) return;
      const holder = world.withId(fact?.holder ?? 0);
      if (fact) beliefs.team(npc).erase(fact.id);
      const subject = holder || target;
      if (transforms.has[subject] && npc.transforms.distance(eid, subject) <= EXAMINED_METRES)
        reports.anything(eid, subject, true);
    },
  }),
  defineOperator({
    name: "SurveyOperator",
    summary: "Looks all round for things, as a team's members do twice a second.",
    uses: { teamMembers: TeamMembers, scouting: Scouting },
    needs: ["TeamMember"],
    start: ({ teamMembers, scouting }, { eid }) => void (teamMembers.has[eid] && scouting.survey(eid)),
  }),
  defineOperator({
    name: "NoteSearchedOperator",
    summary: "Tells the team that a room has been searched.",
    needs: ["TeamMember"],
    fields: { targetKey: field.key("coordinates", { default: "Room" }) },
    uses: { beliefs: Beliefs },
    start({ targetKey, beliefs }, npc) {
      const room = beliefs.room(npc, targetKey);
      if (room) beliefs.team(npc).noteOn(room.key).searchedAt = npc.world.tick;
    },
  }),
  defineOperator({
    name: "DisbelieveOperator",
    summary: "Erases what the team knows of an entity.",
    needs: ["TeamMember"],
    fields: { targetKey: field.key("coordinates", { default: "Target" }) },
    uses: { beliefs: Beliefs },
    start: ({ targetKey, beliefs }, npc) => beliefs.team(npc).erase(subjectOf(npc.blackboard.target(targetKey))),
  }),
];

export const placeTags: readonly TagDefinition[] = [...measures, ...finders, ...operators];
