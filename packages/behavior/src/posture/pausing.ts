import { field } from "@populace/content";
import { Component } from "@populace/core";
import { defineOperator } from "../define.js";
import type { Operator } from "../vocabulary.js";
import { Turning } from "./turning.js";

export class Pauses extends Component {
  readonly savedAs = "pauses";
  /** A tick. */
  readonly until: Float64Array = this.floats("until");
}

const seconds = field.number({ min: 0, max: 1e7 });

export const pause: Operator = defineOperator({
  name: "PauseOperator",
  summary:
    "Waits for `seconds`, or a random time from that up to `upTo`, or until the key `untilKey` is set. With none of them, it waits until it is interrupted.",
  fields: {
    seconds: seconds.optional(),
    upTo: seconds.optional(),
    untilKey: field.key("any", { optional: true }),
    facingKey: field.key("coordinates", { optional: true, summary: "What it keeps turning to meanwhile." }),
  },
  uses: { pauses: Pauses, turning: Turning },
  lasts: ({ seconds: least = 0, upTo = least }) => Math.max(least, upTo),
  isIndefinite: ({ seconds: least, upTo }) => (least ?? upTo) === undefined,
  start({ seconds: given, upTo, pauses }, { world, eid }) {
    const duration = upTo === undefined ? given : world.random.between(eid, given ?? 0, upTo);
    pauses.add(eid);
    pauses.until[eid] = duration === undefined ? Infinity : world.tick + world.ticks(duration);
  },
  update({ untilKey, facingKey, turning, pauses }, npc) {
    const { world, eid, blackboard } = npc;
    if (facingKey !== undefined) turning.aimAt(npc, facingKey);
    const isCued = untilKey !== undefined && blackboard.isSet(untilKey);
    return isCued || world.tick >= pauses.until[eid] ? "done" : "running";
  },
  stop: ({ turning }, { eid }) => turning.rest(eid),
});
