import { LINK_NEEDS, type LinkSettings, LONGEST_LINK_SECONDS, MAX_LINK_CAPACITY, UsageError } from "@populace/core";

export const LINK_FIELDS = "oneWay seconds needs kind capacity";

function isWithin(value: unknown, least: number, most: number): boolean {
  return typeof value === "number" && value >= least && value <= most;
}

/** A simulation checks these by a schema, which the pathfinder alone does without. */
export function readLinkSettings({ oneWay, seconds, needs, kind, capacity }: LinkSettings, id: string): LinkSettings {
  const checks: [name: string, value: unknown, isRight: boolean, expected: string][] = [
    ["oneWay", oneWay, typeof oneWay === "boolean", "true or false"],
    ["seconds", seconds, isWithin(seconds, 0, LONGEST_LINK_SECONDS), `a number from 0 to ${LONGEST_LINK_SECONDS}`],
    ["needs", needs, LINK_NEEDS.some((each) => each === needs), `one of ${LINK_NEEDS.join(", ")}`],
    ["kind", kind, typeof kind === "string" && kind !== "", "text"],
    [
      "capacity",
      capacity,
      Number.isInteger(capacity) && isWithin(capacity, 1, MAX_LINK_CAPACITY),
      `a whole number from 1 to ${MAX_LINK_CAPACITY}`,
    ],
  ];
  for (const [name, value, isRight, expected] of checks)
    if (value !== undefined && !isRight) throw new UsageError(`"${name}" of the link ${id} must be ${expected}`);
  return { oneWay, seconds, needs, kind, capacity };
}
