import { Problems, planFailedEvent } from "@populace/behavior";
import type { Entity, World } from "@populace/core";
import { type Decomposition, MOST_DEPTH, Outcome } from "./decomposition.js";
import type { Compound } from "./domain.js";

const RECURSION_HINT = "give it an earlier branch that does not recurse, with a precondition that comes true";

/** What is wrong with a search that was given up, or undefined for any other outcome. */
export function faultOf(
  outcome: Outcome,
  { choices, at, work }: Decomposition,
): { compound: Compound; message: string } | undefined {
  if (outcome !== Outcome.TooDeep && outcome !== Outcome.TooLong) return undefined;
  const { compound } = choices[at];
  const message =
    outcome === Outcome.TooDeep
      ? `endless recursion: planning was still in "${compound.id}" at ${MOST_DEPTH} compounds deep`
      : `planning gave up in "${compound.id}" after ${work} tasks, which may be endless recursion`;
  return { compound, message };
}

/** Returns the reason. That there is merely no plan is told only if it is news. */
export function tellOfFault(
  world: World,
  entity: Entity,
  outcome: Outcome,
  search: Decomposition,
  isNews: boolean,
): string {
  const fault = faultOf(outcome, search);
  if (!fault) {
    if (!isNews) return "noPlan";
    const message = `no branch of "${search.choices[0].compound.id}" can be planned`;
    world.events.emit(planFailedEvent, entity, { reason: "noPlan", message });
    return "noPlan";
  }
  const { compound, message } = fault;
  const reason = outcome === Outcome.TooDeep ? "recursion" : "tooLong";
  world.events.emit(planFailedEvent, entity, { reason, message });
  world.use(Problems).report({ severity: "error", at: compound.at, message, hint: RECURSION_HINT });
  return reason;
}
