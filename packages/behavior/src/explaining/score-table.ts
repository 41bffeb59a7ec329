import type { Prototype, Tagged } from "@populace/content";
import { type Entity, power } from "@populace/core";
import type { Npc } from "../running/npc.js";
import { Shun } from "../unreachable-targets.js";
import { applyCurve } from "../utility/curves.js";
import type { Curve, UtilityQuery } from "../vocabulary.js";
import type { ScoreRow, ScoreTable } from "./evidence.js";

const MAX_ROWS = 8;
const MAX_SCORED = 512;
const SHUN_NOTES = {
  [Shun.None]: null,
  [Shun.Doubted]: "ranked last: no path lately",
  [Shun.Avoided]: "shunned: it lately gave up on this one",
};

/** Scores each candidate in full, where choosing among them stops as soon as one has fallen behind. */
export function tabulateScores(
  utility: UtilityQuery,
  npc: Npc,
  candidates: readonly Entity[],
  best: Entity,
): ScoreTable {
  const { world } = npc;
  const rowOf = (candidate: Entity): ScoreRow => {
    const terms = utility.considerations.map(({ definition, fields }) => {
      if (!definition || definition.abstains) return { input: 1, output: 1 };
      const input = definition.score(fields, npc, candidate);
      return { input, output: applyCurve((fields as { curve: Tagged<Curve> }).curve, input) };
    });
    const product = terms.reduce((all, { output }) => all * output, 1);
    return {
      entity: world.serial[candidate],
      label: world.label(candidate),
      score: product > 0 && terms.length > 0 ? power(product, 1 / terms.length) : product,
      terms,
      note: candidate === best ? "chosen" : SHUN_NOTES[npc.unreachableTargets.levelOf(npc.eid, candidate)],
    };
  };
  const others = candidates.slice(0, MAX_SCORED).filter((candidate) => candidate !== best);
  const rows = [...(best ? [rowOf(best)] : []), ...others.map(rowOf).sort((a, b) => b.score - a.score)].slice(
    0,
    MAX_ROWS,
  );
  return {
    query: (utility as Prototype<UtilityQuery>).id,
    considerations: utility.considerations.map(({ name, definition }) =>
      definition ? `${name}${definition.standIn ? " (stand-in)" : ""}` : `${name} (unknown)`,
    ),
    rows,
    more: candidates.length - rows.length,
  };
}
