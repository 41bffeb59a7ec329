import { blackboardKey } from "@populace/content";
import { Component } from "@populace/core";
import { z } from "zod";
import { defineOperator, type Operator, Status } from "../vocabulary.js";
import { Turning } from "./turning.js";

export class Pauses extends Component {
  readonly savedAs = "pauses";
  /** A tick. */
  readonly until: Float64Array = this.floats("until");
}

const seconds = z.number().min(0).max(1e7);

export const pause: Operator = defineOperator({
  name: "PauseOperator",
  summary:
    "Waits for `seconds`, or a random time from that up to `upTo`, or until the key `untilKey` is set. With none of them, it waits until it is interrupted.",
  fields: {
    seconds: seconds.optional(),
    upTo: seconds.optional(),
    untilKey: blackboardKey("any").optional(),
    facingKey: blackboardKey("coordinates").optional().describe("What it keeps turning to meanwhile."),
  },
  lasts: ({ seconds: least = 0, upTo = least }) => Math.max(least, upTo),
  isIndefinite: ({ seconds: least, upTo }) => (least ?? upTo) === undefined,
  start({ seconds: given, upTo }, { world, entity }) {
    const pauses = world.use(Pauses);
    const duration = upTo === undefined ? given : world.random.between(entity, given ?? 0, upTo);
    pauses.add(entity);
    pauses.until[entity] = duration === undefined ? Infinity : world.tick + world.ticks(duration);
  },
  update({ untilKey, facingKey }, npc) {
    const { world, entity, blackboard } = npc;
    if (facingKey !== undefined) world.use(Turning).aimAt(npc, facingKey);
    const isCued = untilKey !== undefined && blackboard.isSet(untilKey);
    return isCued || world.tick >= world.use(Pauses).until[entity] ? Status.Done : Status.Running;
  },
  stop: (_, { world, entity }) => world.use(Turning).rest(entity),
});
