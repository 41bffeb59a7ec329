import type { Diagnostics, Reference, Tagged } from "@populace/content";
import { utility } from "../operators/utility.js";
import { type Obstacle, obstacleTo } from "../utility/scoring.js";
import type { Reviewable, UtilityQuery } from "../vocabulary.js";

/** The first of these operators and preconditions that can never succeed, because of an unknown tag or a stand-in. */
export function obstacleAmong(tags: readonly Tagged[]): Obstacle | undefined {
  for (const tag of tags) {
    const { name, fields } = tag;
    const definition = tag.definition as Reviewable | undefined;
    if (!definition) return { tag, reason: `nothing defines "${name}": define it, or give it a "standIn"` };
    if (definition.fixedResult === false) return { tag, reason: `the stand-in for "${name}" never succeeds` };
    const inQuery = definition === utility && obstacleTo((fields as { proto: Reference<UtilityQuery> }).proto.value);
    if (inQuery) return { tag, reason: `its query can never pick anything, because of "${inQuery.tag.name}"` };
  }
  return undefined;
}

/** Warns that something can never happen, if one of the tags that it must get past is an obstacle. */
export function reviewObstacles(message: string, tags: readonly Tagged[], diagnostics: Diagnostics): void {
  const obstacle = obstacleAmong(tags);
  if (obstacle) diagnostics.warn(obstacle.tag.at, message, obstacle.reason);
}
