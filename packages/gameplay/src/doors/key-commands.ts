import { type Command, CommandError, type Entity, Transforms, type World } from "@populace/core";
import { Fixtures } from "@populace/navigation";
import { Economy } from "../economy/economy.js";
import { ableBody } from "../players/control-commands.js";
import { DOOR_REACH_METRES } from "./door-operator.js";
import { Doors, doorsAt } from "./doors.js";

function doorToWork(world: World, entity: Entity, x: number, y: number): Entity {
  const economy = world.use(Economy);
  const found = doorsAt(world, x, y);
  const door = found.find((each) => {
    const lock = economy.lockOf(each);
    return lock !== undefined && economy.holdsKey(entity, lock);
  });
  if (!door) throw new CommandError(`${world.label(entity)} has no key to ${world.label(found[0])}`);
  if (world.use(Transforms).distance(entity, door) > DOOR_REACH_METRES)
    throw new CommandError(`${world.label(door)} is out of ${world.label(entity)}'s reach`);
  return door;
}

function keyCommand(name: "lock" | "unlock", summary: string): Command {
  return {
    name,
    parameters: "ENTITY X Y",
    summary,
    changesWorld: true,
    role: "player",
    forPlayer(args, visibility) {
      doorsAt(visibility.world, args.number(1), args.number(2), (door) => visibility.perceives(door));
      return args.words;
    },
    run(args, { world }) {
      const doors = world.use(Doors);
      const entity = ableBody(world, args.entity(0));
      const door = doorToWork(world, entity, args.number(1), args.number(2));
      if (name === "lock" && !world.use(Fixtures).isSolid(door)) {
        if (!doors.isClear(door, entity)) throw new CommandError(`someone is in the way of ${world.label(door)}`);
        doors.shut(door);
      }
      doors.setLocked(door, name === "lock", entity);
      return {
        text: `${world.label(entity)} ${name}ed ${world.label(door)}`,
        data: { id: world.serial[entity], door: world.serial[door] },
      };
    },
  };
}

export const keyCommands: readonly Command[] = [
  keyCommand("lock", "Shuts and locks the door on a tile beside it, with a key that it carries"),
  keyCommand("unlock", "Unlocks the door on a tile beside it, with a key that it carries"),
];
