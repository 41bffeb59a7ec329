import { z } from "zod";
import { valueAt, type YamlNode } from "../yaml/node.js";
import type { Schema } from "./introspection.js";
import { INVALID, type Reading, refuse } from "./reading.js";

/** Our messages start with this, and are shown as hints. Those of a schema's author are shown as they are. */
const EXPECTED = "expected ";
const UNITS: Record<string, string> = { array: " entries", string: " characters" };
const CONTEXT = { error: (issue: z.core.$ZodRawIssue): string => EXPECTED + wanted(issue) };

const checkers = new WeakMap<Schema, Schema>();

/** Validates a value with zod, and reports each issue at the node that it concerns. */
export function validate(schema: Schema, value: unknown, node: YamlNode, reading: Reading, label: string): unknown {
  const result = z.safeParse(schema, value);
  if (result.success) return result.data;
  // Zod is slower with a context, so only what fails is parsed with the one that words our messages.
  for (const { path, message } of (z.safeParse(schema, value, CONTEXT).error ?? result.error).issues) {
    const errorNode = path.reduce(childOf, node);
    const field = path.findLast((step) => typeof step === "string");
    if (message.startsWith(EXPECTED)) refuse(errorNode, reading, field === undefined ? label : `"${field}"`, message);
    else reading.diagnostics.error(errorNode, message);
  }
  return INVALID;
}

/** Runs a schema's own `.min()`, `.refine()` and the like on a value whose parts have been read already. */
export function runChecks(schema: Schema, value: unknown, node: YamlNode, reading: Reading, label: string): unknown {
  const { checks } = schema._zod.def;
  if (value === INVALID || checks === undefined || checks.length === 0) return value;
  const checker = checkers.get(schema) ?? z.unknown().check(...(checks as z.core.$ZodCheck<unknown>[]));
  checkers.set(schema, checker);
  return validate(checker, value, node, reading, label);
}

function childOf(node: YamlNode, step: PropertyKey): YamlNode {
  return (node.kind === "list" && typeof step === "number" ? node.items[step] : valueAt(node, String(step))) ?? node;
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
