import { numberText } from "@populace/behavior";
import { Store } from "@populace/core";
import { Priority, type Use } from "./action-table.js";
import type { Judgement } from "./judgement.js";
import { chosenOf, goalBindings, type Mind, type Pursuit, type Step } from "./mind.js";
import { Overlay } from "./overlay.js";
import { type Branch, Search } from "./search.js";

/** One request stops here, with its best so far. */
export const MOST_WORK = 500;
/** So that an errand never outranks a fight. */
const LONGEST_REQUIRED_SECONDS = 5;
const MOST_OBJECTIONS_TOLD = 4;

function ownerOf({ stacks }: Pursuit, index: number): Step | undefined {
  return index > 0 ? stacks[index - 1].steps[0] : undefined;
}

function candidatesOf(pursuit: Pursuit, index: number): readonly Use[] {
  return ownerOf(pursuit, index)?.use.action.children ?? pursuit.goal.candidates;
}

/** The questions that can be put about one level of a pursuit, for the NPC in focus. None of them changes anything. */
export class Deliberation extends Store {
  private readonly overlay = this.writes(Overlay);
  private readonly search = this.writes(Search);
  /** Why the best branch of the last choice would not do, if there was one. */
  private shortfall: string | undefined;

  /** The stack that should lie at `index`. */
  choose(mind: Mind, pursuit: Pursuit, index: number, mostWork: number, trace?: Judgement[]): Branch | undefined {
    const { priority } = pursuit.goal;
    const owner = ownerOf(pursuit, index);
    const best = this.atLevel(mind, pursuit, index, mostWork, (start) =>
      this.search.choose(candidatesOf(pursuit, index), start, trace),
    );
    if (!best) return undefined;
    const name = best.steps[best.steps.length - 1].use.action.id;
    if ((owner ? owner.use.action.thrifty : priority === Priority.Mission) && best.profit <= 0)
      this.shortfall = `the best, ${name}, would come to ${numberText(best.profit)}`;
    else if (priority === Priority.Required && best.seconds > LONGEST_REQUIRED_SECONDS)
      this.shortfall = `${name} would take over ${LONGEST_REQUIRED_SECONDS} s, which is too long for what is required`;
    if (this.shortfall && best.judgement) best.judgement.chosen = false;
    return this.shortfall ? undefined : best;
  }

  /** What is left of the stack at `index`, scored afresh; or, if it could not now be planned, as it was scored then. */
  remaining(mind: Mind, pursuit: Pursuit, index: number): number {
    const stack = pursuit.stacks[index];
    const fresh = this.atLevel(mind, pursuit, index, MOST_WORK, (start) =>
      this.search.rejudge(chosenOf(stack), false, start),
    );
    return fresh?.profit ?? stack.steps.reduce((sum, { profit }) => sum + profit, 0);
  }

  /** The pursuit's top step, with a target and whatever resolvers it needs now. */
  replan(mind: Mind, pursuit: Pursuit, trace?: Judgement[]): Branch | undefined {
    const step = pursuit.top as Step;
    const index = pursuit.stacks.length - 1;
    const branch = this.atLevel(mind, pursuit, index, MOST_WORK, (start) => {
      this.overlay.bindAll(step.bindings);
      return this.search.rejudge(step, true, start, trace);
    });
    if (!branch || !step.isUnbound || pursuit.goal.priority !== Priority.Mission || branch.profit > 0) return branch;
    this.shortfall = "what it found is not worth having";
    return undefined;
  }

  hasAlternatives(pursuit: Pursuit, index: number): boolean {
    const candidates = candidatesOf(pursuit, index);
    return candidates.length > 1 || typeof candidates[0].on === "object";
  }

  /** Why the last question had no answer. */
  refusal(): string {
    const { objections } = this.search;
    const told = new Set<string>();
    for (let at = 0; at < objections.length && told.size < MOST_OBJECTIONS_TOLD; at += 2)
      told.add(`${objections[at]}: ${objections[at + 1]}`);
    return this.shortfall ?? ([...told].join("; ") || "its role has none of the candidates");
  }

  private atLevel<T>(mind: Mind, pursuit: Pursuit, index: number, mostWork: number, work: (start: number) => T): T {
    const owner = ownerOf(pursuit, index);
    let start = 0;
    for (const above of mind.pursuits) {
      if (above === pursuit) break;
      for (const { steps } of above.stacks) for (const { seconds } of steps) start += seconds;
    }
    this.shortfall = undefined;
    this.overlay.open(mind, owner?.bindings ?? goalBindings(pursuit));
    this.search.begin(mind, owner, { mostWork, isReview: index < pursuit.stacks.length });
    try {
      return work(start);
    } finally {
      this.overlay.close();
    }
  }
}
