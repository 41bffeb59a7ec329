import type { Npc, Targets } from "@populace/behavior";
import { defineFinder, defineMeasure, defineOperator, FAR, Keys, PATH_WORK, subjectOf } from "@populace/behavior";
import { field, type TagDefinition } from "@populace/content";
import { type Given, separationOf } from "@populace/core";
import { type Exit, Fixtures, type Room, Rooms } from "@populace/navigation";
import { Beliefs } from "../beliefs.js";
import { Claims } from "../claims.js";
import { Reports } from "../reports.js";
import { exitsTo } from "../room-search.js";
import { locked, Routes } from "../routes.js";
import { Scouting } from "../scouting.js";
import { Leaders, TeamMembers } from "../teams.js";
import { travel } from "./travel.js";

const MAX_DOORS_TRIED = 3;
const MAX_ROOMS_LOOKED_AT = 400;
/** A marker on a place counts for its whole room, and for this far round. */
const MARKED_METRES = 3;
/** As far as it can examine anything. */
const EXAMINED_METRES = 2.5;

const uses = {
  beliefs: Beliefs,
  routes: Routes,
  rooms: Rooms,
  claims: Claims,
  fixtures: Fixtures,
  teamMembers: TeamMembers,
  leaders: Leaders,
  reports: Reports,
  scouting: Scouting,
};
const ofDoor = { fields: { doorKey: field.key("any") }, uses };
const ofPlace = { fields: { placeKey: field.key("any") }, uses };
const ofTarget = { fields: { targetKey: field.key("any") }, uses };

/** The walk to the place. One that `forces` may go through locked doors. */
function metres(
  { placeKey, beliefs, routes }: Given<typeof ofPlace.fields, typeof uses>,
  npc: Npc,
  forces = false,
): number {
  const goal = beliefs.place(npc, placeKey);
  return (goal && routes.metresTo(npc, goal, forces)) ?? FAR;
}

const measures = [
  locked,
  defineMeasure({
    name: "distance",
    summary:
      "The straight line to where it is believed to be or, if that is over 60 m, the way through a portal or link nearby.",
    ...ofPlace,
    measure({ placeKey, beliefs }, npc) {
      const place = beliefs.place(npc, placeKey);
      return place ? Math.min(FAR, beliefs.distanceTo(npc, place)) : FAR;
    },
  }),
  defineMeasure({
    name: "route",
    summary: "The walk there over the rooms, by no door that is known to be locked.",
    ...ofPlace,
    measure: (given, npc) => metres(given, npc),
  }),
  defineMeasure({
    name: "reachable",
    summary: "1 if there is such a walk.",
    ...ofPlace,
    measure: (given, npc) => +(metres(given, npc) < FAR),
  }),
  defineMeasure({
    name: "detour",
    summary: "The metres that known locks add to it.",
    needs: ["TeamMember"],
    ...ofPlace,
    measure: (given, npc) => (given.beliefs.knowsOfLocks(npc) ? metres(given, npc) - metres(given, npc, true) : 0),
  }),
  defineMeasure({
    name: "cutOff",
    summary: "1 if the team knows of locks, and there is no way round them.",
    needs: ["TeamMember"],
    ...ofPlace,
    measure: (given, npc) => +(given.beliefs.knowsOfLocks(npc) && metres(given, npc) === FAR),
  }),
  defineMeasure({
    name: "walkable",
    summary: "1 if it is reachable, and the tiles let this body get to the first door on the way.",
    ...ofPlace,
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
    ...ofPlace,
    measure({ placeKey, beliefs }, npc) {
      return +(beliefs.room(npc, placeKey) === beliefs.room(npc, Keys.OwnerCoordinates));
    },
  }),
  defineMeasure({
    name: "nextDoor",
    summary: "1 if it is in that room, or in one beside it.",
    ...ofPlace,
    measure({ placeKey, beliefs }, npc) {
      const [there, here] = [beliefs.room(npc, placeKey), beliefs.room(npc, Keys.OwnerCoordinates)];
      return +(there === here || (here?.exits.some(({ to }) => to === there) ?? false));
    },
  }),
  defineMeasure({
    name: "sinceVisited",
    summary: "Seconds since a team-mate was in that room.",
    needs: ["TeamMember"],
    ...ofPlace,
    measure: ({ placeKey, beliefs }, npc) => beliefs.secondsSinceVisit(npc, beliefs.room(npc, placeKey)),
  }),
  defineMeasure({
    name: "harmIn",
    summary: "The health that it has lost in that room, halved every 120 s.",
    needs: ["TeamMember"],
    ...ofPlace,
    measure({ placeKey, beliefs, teamMembers }, npc) {
      const room = beliefs.room(npc, placeKey);
      return room ? teamMembers.harmIn(npc.eid, room.key) : 0;
    },
  }),
  defineMeasure({
    name: "shut",
    summary: "1 if the door is shut. This is the truth, so ask it only of one in view.",
    ...ofDoor,
    measure({ doorKey, fixtures }, { blackboard }) {
      const door = blackboard.entity(doorKey);
      return +(fixtures.has[door] === 1 && fixtures.isSolid(door));
    },
  }),
  defineMeasure({
    name: "claimed",
    summary: "1 if a team-mate has claimed it.",
    ...ofTarget,
    measure: ({ targetKey, claims }, { eid, blackboard }) =>
      +claims.isTakenFrom(eid, subjectOf(blackboard.target(targetKey))),
  }),
  defineMeasure({
    name: "roomClaimed",
    summary: "1 if a team-mate has claimed that room.",
    ...ofPlace,
    measure({ placeKey, beliefs, claims }, npc) {
      const room = beliefs.room(npc, placeKey);
      return +(room !== undefined && claims.isTakenFrom(npc.eid, subjectOf(room)));
    },
  }),
  defineMeasure({
    name: "marked",
    summary: "1 if the leader has marked it, or the room that it is in.",
    needs: ["TeamMember"],
    ...ofTarget,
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
    ...ofPlace,
    measure({ placeKey, leaders, beliefs }, npc) {
      const { transforms } = npc;
      const place = leaders.count > 0 ? beliefs.place(npc, placeKey) : undefined;
      let least = FAR;
      for (const leader of leaders.members()) {
        if (place && leader !== npc.eid && npc.vitals.canAct(leader) && beliefs.areMates(leader, npc.eid))
          least = Math.min(least, separationOf(place, transforms.placeOf(leader)));
      }
      return least;
    },
  }),
];

function offerRooms(
  routes: Routes,
  npc: Npc,
  targets: Targets,
  forces: boolean,
  isWanted: (room: Room) => boolean,
): void {
  const search = routes.from(npc, forces);
  let index = 1;
  for (let arrival = search.nth(index); arrival && index < MAX_ROOMS_LOOKED_AT; arrival = search.nth(++index)) {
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
    uses,
    find({ seconds, rooms, beliefs, routes }, npc, targets) {
      const isDue = (room: Room): boolean => beliefs.secondsSinceVisit(npc, room) >= seconds;
      for (const marker of beliefs.team(npc).markers) {
        const { enemy, since, until } = marker;
        const room = enemy || until <= npc.world.tick ? undefined : rooms.at(marker);
        if (room && beliefs.secondsSinceVisit(npc, room) > (npc.world.tick - since) * npc.world.dt)
          targets.offer(0, room);
      }
      offerRooms(routes, npc, targets, false, isDue);
      if (!beliefs.knowsOfLocks(npc)) return;
      // So that a vault which cannot be entered does not take every place.
      let allowed = targets.most >> 1;
      const open = routes.from(npc, false);
      offerRooms(routes, npc, targets, true, (room) => isDue(room) && !open.reach(room) && allowed-- > 0);
    },
  }),
  defineFinder({
    name: "LockedDoors",
    summary:
      "The first locked door on the shortest way to the goal, and then on the ways that avoid it. Each is placed at its doorstep.",
    needs: ["TeamMember"],
    fields: { goalKey: field.key("coordinates", { default: "Goal" }) },
    uses,
    find({ goalKey, routes, beliefs }, npc, targets) {
      const room = beliefs.room(npc, goalKey);
      for (const tried: Exit[] = []; room && tried.length < MAX_DOORS_TRIED; ) {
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
    uses,
    find({ awayFromKey, beliefs }, npc, targets) {
      const shunned = awayFromKey === undefined ? undefined : beliefs.place(npc, awayFromKey);
      for (const exit of beliefs.room(npc, Keys.OwnerCoordinates)?.exits ?? []) {
        const { near, far } = exit;
        const side = shunned && separationOf(far, shunned) > separationOf(near, shunned) ? far : near;
        if (exit.door) targets.offer(separationOf(beliefs.here(npc), side), side, npc.world.handle(exit.door));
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
    uses,
    start({ targetKey, beliefs, reports }, npc) {
      const { world, eid, blackboard, transforms } = npc;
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
    needs: ["TeamMember"],
    uses,
    start: ({ teamMembers, scouting }, { eid }) => void (teamMembers.has[eid] && scouting.survey(eid)),
  }),
  defineOperator({
    name: "NoteSearchedOperator",
    summary: "Tells the team that a room has been searched.",
    needs: ["TeamMember"],
    fields: { targetKey: field.key("coordinates", { default: "Room" }) },
    uses,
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
    uses,
    start: ({ targetKey, beliefs }, npc) => beliefs.team(npc).erase(subjectOf(npc.blackboard.target(targetKey))),
  }),
];

export const placeTags: readonly TagDefinition[] = [...measures, ...finders, ...operators];
