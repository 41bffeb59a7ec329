import { z } from "zod";
import { locate, type YamlNode } from "../yaml/node.js";
import { INVALID, type Reading, refuse } from "./reading.js";
import type { Schema } from "./schema-anatomy.js";

/** Marks the messages that are ours, and so are hints, from those that a schema's author wrote. */
const EXPECTED = "expected ";
const UNITS: Record<string, string> = { array: " entries", string: " characters" };
const CONTEXT = { error: (issue: z.core.$ZodRawIssue): string => EXPECTED + wanted(issue) };

const checkers = new WeakMap<Schema, Schema>();

/** Has zod judge a value, and reports its objections at the node that the value came from. */
export function judge(schema: Schema, value: unknown, node: YamlNode, reading: Reading, label: string): unknown {
  const result = z.safeParse(schema, value, CONTEXT);
  if (result.success) return result.data;
  for (const { path, message } of result.error.issues) {
    const culprit = path.reduce(childOf, node);
    const field = path.findLast((step) => typeof step === "string");
    if (message.startsWith(EXPECTED)) refuse(culprit, reading, field === undefined ? label : `"${field}"`, message);
    else reading.diagnostics.error(locate(culprit), message);
  }
  return INVALID;
}

/** Runs a schema's own `.min()`, `.refine()` and the like on a value whose parts have been read already. */
export function runChecks(schema: Schema, value: unknown, node: YamlNode, reading: Reading, label: string): unknown {
  const { checks } = schema._zod.def;
  if (value === INVALID || checks === undefined || checks.length === 0) return value;
  let checker = checkers.get(schema);
  if (checker === undefined) {
    checker = z.unknown().check(...(checks as z.core.$ZodCheck<unknown>[]));
    checkers.set(schema, checker);
  }
  return judge(checker, value, node, reading, label);
}

function childOf(node: YamlNode, step: PropertyKey): YamlNode {
  if (node.kind === "mapping") return node.fields.get(String(step))?.value ?? node;
  return node.kind === "list" && typeof step === "number" ? (node.items[step] ?? node) : node;
}

function wanted(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case "too_small":
      if (issue.origin in UNITS && issue.minimum === 1) return issue.origin === "array" ? "at least one entry" : "text";
      return `${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${UNITS[issue.origin] ?? ""}`;
    case "too_big":
      return `${issue.inclusive ? "at most" : "less than"} ${issue.maximum}${UNITS[issue.origin] ?? ""}`;
    case "invalid_type":
      return issue.expected === "int" ? "a whole number" : `a value of type ${issue.expected}`;
    case "not_multiple_of":
      return `a multiple of ${issue.divisor}`;
    case "invalid_format":
      return `text of the form ${issue.pattern ?? issue.format}`;
    default:
      return "another value";
  }
}
