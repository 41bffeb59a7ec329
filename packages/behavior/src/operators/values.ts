import { field, slotOf } from "@populace/content";
import { DEFAULTS } from "../blackboard/keys.js";
import { defineOperator } from "../define.js";
import type { Operator } from "../vocabulary.js";

const noOperator = defineOperator({ name: "NoOperator", summary: "Does nothing." });

const setFloat = defineOperator({
  name: "SetFloatOperator",
  summary: "Stores `amount` under `targetKey`.",
  fields: { targetKey: field.output("number"), amount: field.number({ default: 0 }) },
  alwaysPlans: () => true,
  plan({ targetKey, amount }, { blackboard }) {
    blackboard.set(targetKey, amount);
    return true;
  },
});

const addFloat = defineOperator({
  name: "AddFloatOperator",
  summary: "Adds `amount` to the number under `targetKey`. Invalid if there is none.",
  fields: { targetKey: field.key("number"), amount: field.number({ default: 0 }) },
  plan({ targetKey, amount }, { blackboard }) {
    const sum = blackboard.number(targetKey) + amount;
    if (Number.isNaN(sum)) return false;
    blackboard.set(targetKey, sum);
    return true;
  },
});

const setBool = defineOperator({
  name: "SetBoolOperator",
  summary: "Stores `value` under `targetKey`.",
  fields: { targetKey: field.output("boolean"), value: field.boolean({ default: false }) },
  alwaysPlans: () => true,
  plan({ targetKey, value }, { blackboard }) {
    blackboard.set(targetKey, value);
    return true;
  },
});

const random = defineOperator({
  name: "RandomOperator",
  summary: "Stores a random number between the values of `minKey` and `maxKey`. Invalid if either is absent.",
  fields: { targetKey: field.output("number"), minKey: field.key("number"), maxKey: field.key("number") },
  alwaysPlans: ({ minKey, maxKey }) => [minKey, maxKey].every((key) => typeof DEFAULTS[slotOf(key)] === "number"),
  plan({ targetKey, minKey, maxKey }, npc) {
    const least = npc.blackboard.number(minKey);
    const span = npc.blackboard.number(maxKey) - least;
    if (Number.isNaN(span)) return false;
    npc.blackboard.set(targetKey, least + span * npc.random());
    return true;
  },
});

const setRandomFloat = defineOperator({
  name: "SetRandomFloatOperator",
  summary: "Stores a random number between `minAmount` and `maxAmount`.",
  fields: {
    targetKey: field.output("number"),
    minAmount: field.number({ default: 0 }),
    maxAmount: field.number({ default: 1 }),
  },
  alwaysPlans: () => true,
  plan({ targetKey, minAmount, maxAmount }, npc) {
    npc.blackboard.set(targetKey, minAmount + (maxAmount - minAmount) * npc.random());
    return true;
  },
});

export const valueOperators: readonly Operator[] = [noOperator, setFloat, addFloat, setBool, random, setRandomFloat];
