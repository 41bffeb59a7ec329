import { field } from "@populace/content";
import { defineOperator } from "../define.js";

export const wait = defineOperator({
  name: "WaitOperator",
  summary:
    "Waits for the seconds stored under `key`, counting them down, and then removes the key. If a better plan interrupts it, the key keeps the seconds that are left.",
  fields: { key: field.key("number") },
  lasts: ({ key }, { blackboard }) => blackboard.number(key) || 0,
  update: ({ key }, npc) => npc.countDown(key),
  stop({ key }, { blackboard }, reason) {
    // The better plan may be one that goes on waiting.
    if (reason !== "betterPlan") blackboard.delete(key);
  },
});
