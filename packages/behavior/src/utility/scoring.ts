import { type PrototypeKind, type Tagged, tagged } from "@populace/content";
import { type Entity, NO_ENTITY } from "@populace/core";
import { z } from "zod";
import { tabulateScores } from "../explaining/score-table.js";
import type { Npc } from "../running/npc.js";
import { Shun } from "../unreachable-targets.js";
import type { Consideration, Curve, Query, UtilityQuery } from "../vocabulary.js";
import { applyCurve, endOf } from "./curves.js";

export const utilityQueryKind: PrototypeKind<UtilityQuery> = {
  type: "utilityQuery",
  noun: "utility query",
  schema: z
    .object({
      query: z.array(tagged<Query>("query")).default([]),
      considerations: z.array(tagged<Consideration>("consideration")).default([]),
      limit: z.number().int().min(1).default(128),
    })
    .describe(
      "Gathers candidates by its `query`, and scores at most `limit` of them by the geometric mean of its `considerations`.",
    ),
  check(utility, diagnostics) {
    const obstacle = obstacleTo(utility);
    if (obstacle)
      diagnostics.warn(obstacle.tag.at, `the query "${utility.id}" can never pick anything`, obstacle.reason);
  },
};

/** A tag that is unknown or a stand-in, and that by itself keeps something from ever happening. */
export interface Obstacle {
  readonly tag: Tagged;
  readonly reason: string;
}

/** What leaves a query with nothing to pick, whatever the world is like. */
export function obstacleTo({ query, considerations }: UtilityQuery): Obstacle | undefined {
  const lastSource = query.findLastIndex(({ definition }) => definition && !definition.isFilter);
  const dropper = query.find(({ definition }, index) => index > lastSource && definition?.fixedResult === false);
  if (dropper) return { tag: dropper, reason: `the stand-in for "${dropper.name}" drops every candidate` };
  const source = lastSource < 0 ? query.find(({ definition }) => !definition || definition.standIn) : undefined;
  if (source) {
    const reason = `nothing in it adds a candidate: give "${source.name}" a stand-in with the result "hostiles" or "nearby"`;
    return { tag: source, reason };
  }
  const veto = considerations.find(({ definition, fields }) => {
    const measure = definition?.fixedResult;
    const curve = typeof measure === "number" && endOf((fields as { curve: Tagged<Curve> }).curve);
    return curve && applyCurve(curve, measure) === 0;
  });
  return veto && { tag: veto, reason: `the curve makes 0 of what the stand-in for "${veto.name}" measures` };
}

/** Small enough to put a doubted target below any other that scores at all. */
const DOUBT = 1e-30;

/**
 * The candidate with the highest score, the first on a tie, or `NO_ENTITY`. A score is the geometric mean of the
 * considerations' curves; the product ranks candidates the same way, so the root is never taken.
 * The product of the `incumbent` is raised by the share `hysteresis`.
 */
export function bestCandidate(utility: UtilityQuery, npc: Npc, incumbent = NO_ENTITY, hysteresis = 0): Entity {
  const candidates: Entity[] = [];
  const best = choose(utility, npc, candidates, incumbent, hysteresis);
  npc.dryRun?.scored(utility.query, tabulateScores(utility, npc, candidates, best));
  return best;
}

function choose(
  { query, considerations, limit }: UtilityQuery,
  npc: Npc,
  candidates: Entity[],
  incumbent: Entity,
  hysteresis: number,
): Entity {
  for (let i = 0; i < query.length; i++) query[i].definition?.apply(query[i].fields, npc, candidates);
  if (candidates.length === 0) return NO_ENTITY;
  const isCapped = candidates.length > limit;
  if (isCapped) {
    const { transforms, eid } = npc;
    candidates.sort((a, b) => transforms.distance(eid, a) - transforms.distance(eid, b));
  }

  const unreachableTargets = npc.unreachableTargets;
  let best = NO_ENTITY;
  let highest = 0;
  for (let i = 0, kept = 0; i < candidates.length && kept < limit; i++) {
    const shun = unreachableTargets.levelOf(npc.eid, candidates[i]);
    let product = shun === Shun.None ? 1 : shun === Shun.Doubted ? DOUBT : 0;
    if (candidates[i] === incumbent) product *= 1 + hysteresis;
    // No factor is above 1, so a candidate that has fallen behind cannot catch up. But only one that is scored to the
    // end is known to count towards the limit.
    const bar = isCapped ? 0 : highest;
    for (let next = 0; next < considerations.length && product > bar; next++) {
      const { definition, fields } = considerations[next];
      const { curve } = fields as { curve: Tagged<Curve> };
      if (definition && !definition.abstains)
        product *= applyCurve(curve, definition.score(fields, npc, candidates[i]));
    }
    if (product > 0) kept++;
    if (product <= highest) continue;
    highest = product;
    best = candidates[i];
  }
  return best;
}
