import { field, literal } from "@populace/content";
import { Keys } from "../blackboard/keys.js";
import { defineCondition } from "../define.js";
import type { Precondition } from "../vocabulary.js";

const TOLERANCE = 1e-6;

const anyKey = { key: field.key("any") };
const comparison = { key: field.key("number"), value: field.number() };

/** `enum.Type.Member` and `Member` are the same order. */
function memberOf(order: unknown): string | undefined {
  return order === undefined
    ? undefined
    : String(order)
        .replace(/^enum\..*\./, "")
        .toLowerCase();
}

export const valueConditions: readonly Precondition[] = [
  defineCondition({
    name: "KeyExistsPrecondition",
    summary: "A value is stored under `key`. Defaults and computed keys do not count.",
    fields: anyKey,
    test: ({ key }, { blackboard }) => blackboard.has(key),
    claim: ({ key }) => ({ subject: `stored ${key}`, is: true }),
  }),
  defineCondition({
    name: "KeyNotExistsPrecondition",
    summary: "No value is stored under `key`.",
    fields: anyKey,
    test: ({ key }, { blackboard }) => !blackboard.has(key),
    claim: ({ key }) => ({ subject: `stored ${key}`, is: false }),
  }),
  defineCondition({
    name: "KeyFloatLessPrecondition",
    summary: "The number under `key` is less than `value`.",
    fields: comparison,
    test: ({ key, value }, { blackboard }) => blackboard.number(key) < value,
    claim: ({ key, value }) => ({ subject: `number ${key}`, above: -Infinity, below: value }),
  }),
  defineCondition({
    name: "KeyFloatGreaterPrecondition",
    summary: "The number under `key` is greater than `value`.",
    fields: comparison,
    test: ({ key, value }, { blackboard }) => blackboard.number(key) > value,
    claim: ({ key, value }) => ({ subject: `number ${key}`, above: value, below: Infinity }),
  }),
  defineCondition({
    name: "KeyFloatEqualsPrecondition",
    summary: "The number under `key` is `value`, to within a millionth.",
    fields: comparison,
    test: ({ key, value }, { blackboard }) => Math.abs(blackboard.number(key) - value) <= TOLERANCE,
    claim({ key, value }) {
      // Beside a large value, a millionth is lost in rounding, and the bounds would hold nothing between them.
      const slack = Math.max(TOLERANCE, Math.abs(value) * Number.EPSILON);
      return { subject: `number ${key}`, above: value - slack, below: value + slack };
    },
  }),
  defineCondition({
    name: "KeyBoolEqualsPrecondition",
    summary: "The flag under `key` is `value`. False if there is none.",
    fields: { key: field.key("boolean"), value: field.boolean({ default: true }) },
    test: ({ key, value }, { blackboard }) => blackboard.get(key) === value,
    claim: ({ key, value }) => ({ subject: `flag ${key}`, is: value }),
  }),
  defineCondition({
    name: "HasOrdersPrecondition",
    summary: "`CurrentOrders` is `orders`. `enum.Type.Member` equals `Member`.",
    fields: { orders: literal() },
    test: ({ orders }, { blackboard }) => memberOf(blackboard.get(Keys.CurrentOrders)) === memberOf(orders),
    claim: ({ orders }) => ({ subject: "orders", is: memberOf(orders) ?? "" }),
  }),
];
