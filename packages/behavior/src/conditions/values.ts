import { blackboardKey, literal } from "@populace/content";
import { z } from "zod";
import { Keys } from "../keys.js";
import { definePrecondition, type Precondition } from "../vocabulary.js";

const TOLERANCE = 1e-6;

const anyKey = { key: blackboardKey("any") };
const comparison = { key: blackboardKey("number"), value: z.number() };

/** `enum.Type.Member` and `Member` are the same order. */
function memberOf(order: unknown): string | undefined {
  return order === undefined
    ? undefined
    : String(order)
        .replace(/^enum\..*\./, "")
        .toLowerCase();
}

export const valueConditions: readonly Precondition[] = [
  definePrecondition({
    name: "KeyExistsPrecondition",
    summary: "A value is stored under `key`. Defaults and computed keys do not count.",
    fields: anyKey,
    test: ({ key }, { blackboard }) => blackboard.has(key),
    claim: ({ key }) => ({ subject: `stored ${key}`, is: true }),
  }),
  definePrecondition({
    name: "KeyNotExistsPrecondition",
    summary: "No value is stored under `key`.",
    fields: anyKey,
    test: ({ key }, { blackboard }) => !blackboard.has(key),
    claim: ({ key }) => ({ subject: `stored ${key}`, is: false }),
  }),
  definePrecondition({
    name: "KeyFloatLessPrecondition",
    summary: "The number under `key` is less than `value`.",
    fields: comparison,
    test: ({ key, value }, { blackboard }) => blackboard.number(key) < value,
    claim: ({ key, value }) => ({ subject: `number ${key}`, above: -Infinity, below: value }),
  }),
  definePrecondition({
    name: "KeyFloatGreaterPrecondition",
    summary: "The number under `key` is greater than `value`.",
    fields: comparison,
    test: ({ key, value }, { blackboard }) => blackboard.number(key) > value,
    claim: ({ key, value }) => ({ subject: `number ${key}`, above: value, below: Infinity }),
  }),
  definePrecondition({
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
  definePrecondition({
    name: "KeyBoolEqualsPrecondition",
    summary: "The flag under `key` is `value`. False if there is none.",
    fields: { key: blackboardKey("boolean"), value: z.boolean().default(true) },
    test: ({ key, value }, { blackboard }) => blackboard.get(key) === value,
    claim: ({ key, value }) => ({ subject: `flag ${key}`, is: value }),
  }),
  definePrecondition({
    name: "HasOrdersPrecondition",
    summary: "`CurrentOrders` is `orders`. `enum.Type.Member` equals `Member`.",
    fields: { orders: literal() },
    test: ({ orders }, { blackboard }) => memberOf(blackboard.get(Keys.CurrentOrders)) === memberOf(orders),
    claim: ({ orders }) => ({ subject: "orders", is: memberOf(orders) ?? "" }),
  }),
];
