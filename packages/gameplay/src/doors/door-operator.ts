import { defineOperator, giveUpOn } from "@populace/behavior";
import { field } from "@populace/content";
import { type Command, CommandError, Transforms } from "@populace/core";
import { type Barrier, Fixtures, Navigation, PathFlag, REBUILD_SECONDS } from "@populace/navigation";
import { Economy } from "../economy/economy.js";
import { endTimedAction, TimedActions, timedActionSeconds } from "../interaction/timed-actions.js";
import { bodyCommand } from "../players/body-command.js";
import { Doors } from "./doors.js";

/** From the door's centre: 1.6, plus slack for an NPC that is pushed as it arrives. Too short to reach through a wall. */
const DOOR_REACH_METRES = 1.75;
/** How long the NPC waits for a doorway to clear. */
const PATIENCE_SECONDS = 1.5;

const ACTS = ["Open", "Shut", "Lock", "Unlock"] as const;

const IS_DONE: Readonly<Record<(typeof ACTS)[number], (barrier: Barrier) => boolean>> = {
  Open: ({ door }) => door === "open",
  Shut: ({ door }) => door === "shut",
  Lock: ({ door, locked }) => locked && door === "shut",
  Unlock: ({ locked }) => !locked,
};

export const doorOperator = defineOperator({
  name: "DoorOperator",
  summary:
    "Opens, shuts, locks or unlocks a door from within 1.6 m of its centre, and is done at once if it is so already. `Open` fails as `locked` or `noAccess`, and `Shut` as `obstructed` after 1.5 s. `Lock` and `Unlock` fail as `noKey`, and `Lock` as `notShut`. When it opens a way that routes could not take, it lasts up to 0.45 s more, until they can.",
  fields: {
    doorKey: field.key("entity", { default: "Door" }),
    act: field.choice(ACTS),
    seconds: timedActionSeconds(0.3),
  },
  uses: { timedActions: TimedActions, doors: Doors, fixtures: Fixtures, economy: Economy, navigation: Navigation },
  lasts: ({ act, seconds }) => seconds + (act === "Shut" ? PATIENCE_SECONDS : REBUILD_SECONDS),
  update({ doorKey, act, seconds, timedActions, doors, fixtures, economy, navigation }, npc) {
    const { world, eid } = npc;
    const lingersUntil = timedActions.lingersUntil[eid];
    if (lingersUntil !== 0) return world.tick < lingersUntil ? "running" : "done";
    const door = npc.blackboard.entity(doorKey);
    if (!door) return npc.fail("targetGone");
    if (!doors.has[door]) return npc.fail("noUse");
    const barrier = fixtures.barrier[door];
    if (IS_DONE[act](barrier)) return "done";
    if (npc.transforms.distance(eid, door) > DOOR_REACH_METRES) return giveUpOn(npc, door, "outOfReach");
    const { flags, access } = npc.agentProfiles.of(eid);
    if (act === "Open") {
      if (barrier.locked) return npc.fail("locked");
      if (barrier.access.length > 0 && !barrier.access.some((tag) => access.includes(tag))) return npc.fail("noAccess");
    } else if (act !== "Shut") {
      if (!economy.holdsKey(eid, economy.lockOf(door))) return npc.fail("noKey");
      if (act === "Lock" && barrier.door === "open") return npc.fail("notShut");
    }
    if (!timedActions.hasSpent(npc, seconds)) return "running";
    if (act === "Shut" && !doors.isClear(door, eid))
      return timedActions.hasSpent(npc, seconds + PATIENCE_SECONDS) ? npc.fail("obstructed") : "running";
    if (act === "Open") doors.open(door, eid);
    else if (act === "Shut") doors.shut(door);
    else doors.setLocked(door, act === "Lock", eid);
    const opensNewRoute = act === "Unlock" || (act === "Open" && !(flags & PathFlag.Interact));
    if (!opensNewRoute) return "done";
    // Path searches see the change only after the next rebuild, and until then would refuse a route through the door.
    timedActions.lingersUntil[eid] = navigation.nextRebuild;
    return "running";
  },
  stop: endTimedAction,
});

function keyCommand(name: "lock" | "unlock", summary: string): Command {
  return bodyCommand({
    name,
    summary,
    fields: { x: field.number(), y: field.number(), z: field.height() },
    uses: { doors: Doors, economy: Economy, fixtures: Fixtures, transforms: Transforms },
    forPlayer(args, visibility) {
      const z = args.words.length > 3 ? args.number(3) : undefined;
      visibility.world.use(Doors).at(args.number(1), args.number(2), z, (door) => visibility.perceives(door));
      return args.words;
    },
    run({ entity, x, y, z, doors, economy, fixtures, transforms }, world) {
      const found = doors.at(x, y, z);
      const door = found.find((each) => economy.holdsKey(entity, economy.lockOf(each)));
      const [who, what] = [world.label(entity), world.label(door ?? found[0])];
      if (!door) throw new CommandError(`${who} has no key to ${what}`);
      if (transforms.distance(entity, door) > DOOR_REACH_METRES)
        throw new CommandError(`${what} is out of ${who}'s reach`);
      if (name === "lock" && !fixtures.isSolid(door)) {
        if (!doors.isClear(door, entity)) throw new CommandError(`someone is in the way of ${what}`);
        doors.shut(door);
      }
      doors.setLocked(door, name === "lock", entity);
      return { text: `${who} ${name}ed ${what}`, data: { door: world.serial[door] } };
    },
  });
}

export const keyCommands: readonly Command[] = [
  keyCommand("lock", "Shuts and locks the door on a tile beside it, with a key that it carries"),
  keyCommand("unlock", "Unlocks the door on a tile beside it, with a key that it carries"),
];
