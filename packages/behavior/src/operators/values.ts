import { blackboardKey, outputKey } from "@populace/content";
import { z } from "zod";
import { DEFAULTS } from "../keys.js";
import { defineOperator, type Operator, Verdict } from "../vocabulary.js";

const noOperator = defineOperator({ name: "NoOperator", summary: "Does nothing.", fields: {} });

const setFloat = defineOperator({
  name: "SetFloatOperator",
  summary: "Stores `amount` under `targetKey`.",
  fields: { targetKey: outputKey("number"), amount: z.number().default(0) },
  alwaysPlans: () => true,
  plan({ targetKey, amount }, { blackboard }) {
    blackboard.set(targetKey, amount);
    return Verdict.Valid;
  },
});

const addFloat = defineOperator({
  name: "AddFloatOperator",
  summary: "Adds `amount` to the number under `targetKey`. Invalid if there is none.",
  fields: { targetKey: blackboardKey("number"), amount: z.number().default(0) },
  plan({ targetKey, amount }, { blackboard }) {
    const sum = blackboard.number(targetKey) + amount;
    if (Number.isNaN(sum)) return Verdict.Invalid;
    blackboard.set(targetKey, sum);
    return Verdict.Valid;
  },
});

const setBool = defineOperator({
  name: "SetBoolOperator",
  summary: "Stores `value` under `targetKey`.",
  fields: { targetKey: outputKey("boolean"), value: z.boolean().default(false) },
  alwaysPlans: () => true,
  plan({ targetKey, value }, { blackboard }) {
    blackboard.set(targetKey, value);
    return Verdict.Valid;
  },
});

const random = defineOperator({
  name: "RandomOperator",
  summary: "Stores a random number between the values of `minKey` and `maxKey`. Invalid if either is absent.",
  fields: { targetKey: outputKey("number"), minKey: blackboardKey("number"), maxKey: blackboardKey("number") },
  alwaysPlans: ({ minKey, maxKey }) => [minKey, maxKey].every((key) => typeof DEFAULTS[key] === "number"),
  plan({ targetKey, minKey, maxKey }, npc) {
    const least = npc.blackboard.number(minKey);
    const span = npc.blackboard.number(maxKey) - least;
    if (Number.isNaN(span)) return Verdict.Invalid;
    npc.blackboard.set(targetKey, least + span * npc.random());
    return Verdict.Valid;
  },
});

const setRandomFloat = defineOperator({
  name: "SetRandomFloatOperator",
  summary: "Stores a random number between `minAmount` and `maxAmount`.",
  fields: { targetKey: outputKey("number"), minAmount: z.number().default(0), maxAmount: z.number().default(1) },
  alwaysPlans: () => true,
  plan({ targetKey, minAmount, maxAmount }, npc) {
    npc.blackboard.set(targetKey, minAmount + (maxAmount - minAmount) * npc.random());
    return Verdict.Valid;
  },
});

export const valueOperators: readonly Operator[] = [noOperator, setFloat, addFloat, setBool, random, setRandomFloat];
