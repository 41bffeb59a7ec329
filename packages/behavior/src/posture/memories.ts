import { field } from "@populace/content";
import { Keys } from "../blackboard/keys.js";
import { defineOperator } from "../define.js";
import type { Operator } from "../vocabulary.js";

export const memoryOperators: readonly Operator[] = [
  defineOperator({
    name: "RememberOperator",
    summary: "Sets the flag `key` as it runs. Unlike `SetBoolOperator`, it has no effect on planning.",
    fields: { key: field.output("boolean") },
    start: ({ key }, { blackboard }) => blackboard.set(key, true),
  }),
  defineOperator({
    name: "ForgetOperator",
    summary: "Removes whatever is stored under `key`.",
    fields: { key: field.output("any") },
    alwaysPlans: () => true,
    predictsOnly: true,
    plan({ key }, { blackboard }) {
      blackboard.delete(key);
      return true;
    },
    start: ({ key }, { blackboard }) => blackboard.delete(key),
  }),
  defineOperator({
    name: "StorePositionOperator",
    summary: "Stores where the NPC stands.",
    fields: {
      key: field.output("coordinates", { default: "StoredPosition" }),
      keep: field.boolean({ default: false, summary: "Leaves a position that is stored already." }),
    },
    alwaysPlans: () => true,
    predictsOnly: true,
    plan({ key, keep }, { blackboard }) {
      if (!keep || !blackboard.has(key)) blackboard.set(key, blackboard.point(Keys.OwnerCoordinates));
      return true;
    },
    start({ key, keep }, { blackboard, transforms, eid }) {
      if (!keep || !blackboard.has(key)) blackboard.set(key, transforms.placeOf(eid));
    },
  }),
];
