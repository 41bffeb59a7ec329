import { asGiven, type Command, CommandError, length, Transforms } from "@populace/core";
import { Surfaces } from "@populace/navigation";
import { ableBody } from "../players/control-commands.js";
import { belongingCalled } from "./commands.js";
import { TOSS_METRES, toss } from "./toss.js";

export const tossCommand: Command = {
  name: "toss",
  parameters: "ENTITY ITEM X Y",
  summary: `Throws a carried item, by name, #id or prototype, at a point within ${TOSS_METRES} m`,
  changesWorld: true,
  role: "player",
  forPlayer: asGiven,
  run(args, { world }) {
    const thrower = ableBody(world, args.entity(0));
    const item = belongingCalled(world, thrower, args.words[1]);
    const aim = world.use(Surfaces).locate(args.number(2), args.number(3), world.use(Transforms).surface[thrower]);
    const { x, y } = world.use(Transforms);
    const [who, what, id] = [world.label(thrower), world.label(item), world.serial[item]];
    if (length(aim.x - x[thrower], aim.y - y[thrower]) > TOSS_METRES)
      throw new CommandError(`${who} cannot throw further than ${TOSS_METRES} m`);
    toss(world, thrower, item, aim);
    return { text: `${who} threw ${what} at (${aim.x}, ${aim.y})`, data: { id: world.serial[thrower], item: id } };
  },
};
