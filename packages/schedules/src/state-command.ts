import { type Command, CommandError } from "@populace/core";
import { ScheduleBrains } from "./brains.js";
import { STATES, State } from "./prototypes.js";

const IMPOSED = STATES.filter((name) => name !== "Dead" && name !== "Combat");

export const stateCommand: Command = {
  name: "state",
  parameters: "ENTITY STATE",
  summary: `Puts an NPC that runs on schedules in a state: ${IMPOSED.join(", ")}`,
  changesWorld: true,
  run(args, { world }) {
    const entity = args.entity(0);
    const brains = world.use(ScheduleBrains);
    const name = IMPOSED.find((state) => state.toLowerCase() === args.words[1].toLowerCase());
    if (!name) throw new CommandError(`STATE must be one of ${IMPOSED.join(", ")}, not "${args.words[1]}"`);
    if (!brains.has[entity]) throw new CommandError(`${world.label(entity)} has no schedule brain`);
    if (brains.idealState[entity] === State.Dead) throw new CommandError(`${world.label(entity)} is dead`);
    brains.idealState[entity] = State[name];
    return { text: `${world.label(entity)} is to be ${name}`, data: { id: world.serial[entity], state: name } };
  },
};
