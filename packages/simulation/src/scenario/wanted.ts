import type { Wanted } from "@populace/content";
import { Arguments } from "@populace/core";

const TOLERANCE = 1e-6;

const WORDS: Readonly<Record<keyof Wanted, (operand: unknown) => string>> = {
  is: shown,
  not: (value) => `not ${shown(value)}`,
  oneOf: (values) => `one of ${shown(values)}`,
  contains: (value) => `containing ${shown(value)}`,
  exists: (exists) => (exists ? "any value" : shown(null)),
  above: (bound) => `above ${bound}`,
  atLeast: (bound) => `at least ${bound}`,
  below: (bound) => `below ${bound}`,
  atMost: (bound) => `at most ${bound}`,
};

export function matches(wanted: Wanted, actual: unknown): boolean {
  const { is, not, oneOf, contains, exists, above, below, atLeast, atMost } = wanted;
  const number = typeof actual === "number" ? actual : Number.NaN;
  return (
    (is === undefined || equal(is, actual)) &&
    (not === undefined || !equal(not, actual)) &&
    (oneOf === undefined || oneOf.some((value) => equal(value, actual))) &&
    (contains === undefined || holds(actual, contains)) &&
    (exists === undefined || exists !== equal(null, actual)) &&
    (above === undefined || number > above) &&
    (below === undefined || number < below) &&
    (atLeast === undefined || number >= atLeast) &&
    (atMost === undefined || number <= atMost)
  );
}

/** The whole values that are named, and so can be misspelt. */
export function namesIn({ is, not, oneOf = [] }: Wanted): string[] {
  return [is, not, ...oneOf].filter((value) => typeof value === "string");
}

export function describeWanted(wanted: Wanted): string {
  const fields = (Object.keys(WORDS) as (keyof Wanted)[]).filter((field) => wanted[field] !== undefined);
  return fields.map((field) => WORDS[field](wanted[field])).join(" and ");
}

export function shown(value: unknown): string {
  if (value === undefined || value === null) return "none";
  if (Array.isArray(value)) return `[${value.map(shown).join(", ")}]`;
  if (typeof value === "number") return String(Number(value.toFixed(3)));
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** The actual value sets the type, so it does not matter whether the wanted one was quoted. */
function equal(wanted: unknown, actual: unknown): boolean {
  if (wanted === null || actual === undefined || actual === null) return wanted === (actual ?? null);
  if (Array.isArray(wanted) && Array.isArray(actual)) {
    return wanted.length === actual.length && wanted.every((value, index) => equal(value, actual[index]));
  }
  if (typeof wanted === "object" || typeof actual === "object")
    return JSON.stringify(wanted) === JSON.stringify(actual);
  const text = String(wanted);
  if (typeof actual === "number") return Arguments.isNumber(text) && Math.abs(Number(text) - actual) <= TOLERANCE;
  return (typeof actual === "boolean" ? text.toLowerCase() : text) === String(actual);
}

function holds(whole: unknown, part: unknown): boolean {
  if (Array.isArray(whole)) return whole.some((entry) => equal(part, entry));
  return typeof whole === "string" && whole.includes(String(part));
}
