import { defineOperator, giveUpOn, type Npc, type Status } from "@populace/behavior";
import { field } from "@populace/content";
import type { Entity } from "@populace/core";
import { type Barrier, Fixtures, Navigation, PathFlag, REBUILD_SECONDS } from "@populace/navigation";
import { Economy } from "../economy/economy.js";
import { endTimedAction, TimedActions, timedActionSeconds, work } from "../interaction/timed-actions.js";
import { Doors } from "./doors.js";

/** From the door's centre: 1.6, and a little for one that has just arrived and is nudged. Too short to span a wall. */
export const DOOR_REACH_METRES = 1.75;
/** How long it waits for a doorway to clear. */
const PATIENCE_SECONDS = 1.5;

const ACTS = ["Open", "Shut", "Lock", "Unlock"] as const;

const IS_SO: Readonly<Record<(typeof ACTS)[number], (barrier: Barrier) => boolean>> = {
  Open: ({ door }) => door === "open",
  Shut: ({ door }) => door === "shut",
  Lock: ({ door, locked }) => locked && door === "shut",
  Unlock: ({ locked }) => !locked,
};

/** Searches see a change only after the next rebuild. Until then, a route through the door would be refused. */
function awaitRoutes({ world, eid }: Npc, status: Status): Status {
  if (status !== "done") return status;
  world.use(TimedActions).lingersUntil[eid] = world.use(Navigation).nextRebuild;
  return "running";
}

function open(npc: Npc, door: Entity, { locked, access }: Barrier, seconds: number): Status {
  const { world, eid } = npc;
  const agentProfile = npc.agentProfiles.of(eid);
  const hasAccess = access.length === 0 || access.some((tag) => agentProfile.access.includes(tag));
  const objection = locked ? "locked" : hasAccess ? undefined : "noAccess";
  const status = work(npc, seconds, objection, () => world.use(Doors).open(door, eid));
  return agentProfile.flags & PathFlag.Interact ? status : awaitRoutes(npc, status);
}

function shut(npc: Npc, door: Entity, seconds: number): Status {
  const doors = npc.world.use(Doors);
  const timedActions = npc.world.use(TimedActions);
  if (!timedActions.hasSpent(npc, seconds)) return "running";
  if (!doors.isClear(door, npc.eid))
    return timedActions.hasSpent(npc, seconds + PATIENCE_SECONDS) ? npc.fail("obstructed") : "running";
  doors.shut(door);
  return "done";
}

function turnKey(npc: Npc, door: Entity, barrier: Barrier, seconds: number, locked: boolean): Status {
  const { world, eid } = npc;
  const economy = world.use(Economy);
  const lock = economy.lockOf(door);
  if (lock === undefined || !economy.holdsKey(eid, lock)) return npc.fail("noKey");
  const objection = locked && barrier.door === "open" ? "notShut" : undefined;
  const status = work(npc, seconds, objection, () => world.use(Doors).setLocked(door, locked, eid));
  return locked ? status : awaitRoutes(npc, status);
}

export const doorOperator = defineOperator({
  name: "DoorOperator",
  summary:
    "Opens, shuts, locks or unlocks a door from within 1.6 m of its centre, and is done at once if it is so already. `Open` fails as `locked` or `noAccess`, and `Shut` as `obstructed` after 1.5 s. `Lock` and `Unlock` fail as `noKey`, and `Lock` as `notShut`. When it opens a way that routes could not take, it lasts up to 0.45 s more, until they can.",
  fields: {
    doorKey: field.key("entity", { default: "Door" }),
    act: field.choice(ACTS),
    seconds: timedActionSeconds(0.3),
  },
  uses: { timedActions: TimedActions, doors: Doors, fixtures: Fixtures },
  lasts: ({ act, seconds }) => seconds + (act === "Shut" ? PATIENCE_SECONDS : REBUILD_SECONDS),
  update({ doorKey, act, seconds, timedActions, doors, fixtures }, npc) {
    const { world, eid } = npc;
    const lingersUntil = timedActions.lingersUntil[eid];
    if (lingersUntil !== 0) return world.tick < lingersUntil ? "running" : "done";
    const door = npc.blackboard.entity(doorKey);
    if (!door) return npc.fail("targetGone");
    if (!doors.has[door]) return npc.fail("noUse");
    const barrier = fixtures.barrier[door];
    if (IS_SO[act](barrier)) return "done";
    if (npc.transforms.distance(eid, door) > DOOR_REACH_METRES) return giveUpOn(npc, door, "outOfReach");
    if (act === "Open") return open(npc, door, barrier, seconds);
    return act === "Shut" ? shut(npc, door, seconds) : turnKey(npc, door, barrier, seconds, act === "Lock");
  },
  stop: endTimedAction,
});
