import type { TagDefinition } from "@populace/content";
import { type Place, serialOf } from "@populace/core";
import type { Value } from "../blackboard/value.js";

/** Far more than lies between any two points of a world. */
const SPAN_METRES = 2 ** 24;
/** As many as a double can tell apart, beside the two coordinates. */
const DISTINCT_SURFACES = 32;

/** A number that stands for whom or where a value means: an entity's public id, less than 0 for a place, or else 0. */
export function subjectOf(value: Value | undefined): number {
  if (typeof value !== "object" || "points" in value) return 0;
  return "entity" in value ? serialOf(value.entity) : subjectAt(value);
}

/** Places in one square metre of one floor are one subject. */
function subjectAt({ surface, x, y, z }: Place): number {
  const layer = (Math.max(surface, 0) + 7 * Math.round(z / 2)) & (DISTINCT_SURFACES - 1);
  const column = layer * SPAN_METRES + Math.floor(x) + SPAN_METRES / 2;
  return -(column * SPAN_METRES + Math.floor(y) + SPAN_METRES / 2);
}

/** What a plan in the making expects measures to come to, and what asking them has cost. It is empty between plans. */
export class Forecast {
  length = 0;
  /** Changes whenever the predictions do. */
  stamp = 0;
  /** Both counters only rise. A planner charges its budget the difference. */
  work = 0;
  exactQueries = 0;

  private readonly measures: TagDefinition[] = [];
  private readonly subjects: number[] = [];
  private readonly values: number[] = [];

  predict(measure: TagDefinition, subject: number, value: number): void {
    this.measures[this.length] = measure;
    this.subjects[this.length] = subject;
    this.values[this.length++] = value;
    this.stamp++;
  }

  expected(measure: TagDefinition, subject: number): number | undefined {
    for (let at = this.length - 1; at >= 0; at--)
      if (this.measures[at] === measure && this.subjects[at] === subject) return this.values[at];
    return undefined;
  }

  rollBack(length: number): void {
    if (length === this.length) return;
    this.length = length;
    this.stamp++;
  }
}
