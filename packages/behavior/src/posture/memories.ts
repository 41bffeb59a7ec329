import { outputKey } from "@populace/content";
import { z } from "zod";
import { Keys } from "../keys.js";
import { defineOperator, type Operator, Verdict } from "../vocabulary.js";

export const memoryOperators: readonly Operator[] = [
  defineOperator({
    name: "RememberOperator",
    summary: "Sets the flag `key` as it runs. Unlike `SetBoolOperator`, it has no effect on planning.",
    fields: { key: outputKey("boolean") },
    start: ({ key }, { blackboard }) => blackboard.set(key, true),
  }),
  defineOperator({
    name: "ForgetOperator",
    summary: "Removes whatever is stored under `key`.",
    fields: { key: outputKey("any") },
    alwaysPlans: () => true,
    predictsOnly: true,
    plan({ key }, { blackboard }) {
      blackboard.delete(key);
      return Verdict.Valid;
    },
    start: ({ key }, { blackboard }) => blackboard.delete(key),
  }),
  defineOperator({
    name: "StorePositionOperator",
    summary: "Stores where the NPC stands.",
    fields: {
      key: outputKey("coordinates", "StoredPosition"),
      keep: z.boolean().default(false).describe("Leaves a position that is stored already."),
    },
    alwaysPlans: () => true,
    predictsOnly: true,
    plan({ key, keep }, { blackboard }) {
      if (!keep || !blackboard.has(key)) blackboard.set(key, blackboard.point(Keys.OwnerCoordinates));
      return Verdict.Valid;
    },
    start({ key, keep }, { blackboard, transforms, entity }) {
      if (!keep || !blackboard.has(key)) blackboard.set(key, { x: transforms.x[entity], y: transforms.y[entity] });
    },
  }),
];
