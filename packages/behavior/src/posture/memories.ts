import { outputKey } from "@populace/content";
import { z } from "zod";
import { defineOperator, type Operator } from "../vocabulary.js";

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
    start: ({ key }, { blackboard }) => blackboard.delete(key),
  }),
  defineOperator({
    name: "StorePositionOperator",
    summary: "Stores where the NPC stands.",
    fields: {
      key: outputKey("coordinates", "StoredPosition"),
      keep: z.boolean().default(false).describe("Leaves a position that is stored already."),
    },
    start({ key, keep }, { blackboard, transforms, entity }) {
      if (!keep || !blackboard.has(key)) blackboard.set(key, { x: transforms.x[entity], y: transforms.y[entity] });
    },
  }),
];
