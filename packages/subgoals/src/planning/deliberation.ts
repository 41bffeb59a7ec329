import { numberText } from "@populace/behavior";
import { Store } from "@populace/core";
import type { Judgement } from "../explaining/judgement.js";
import { type Binding, Priority, type Use } from "../prototypes/action-table.js";
import { chosenOf, type Pursuit, type Step, type SubgoalBrain } from "../subgoal-brain.js";
import { Overlay } from "./overlay.js";
import { type Branch, Search } from "./search.js";

/** One request stops here, with its best so far. */
export const MAX_WORK = 500;
/** A required goal outranks combat, so it may not keep the NPC from a fight for longer than this. */
const LONGEST_REQUIRED_SECONDS = 5;
const MAX_OBJECTIONS_TOLD = 4;

function goalBindings({ goal, target }: Pursuit): readonly Binding[] {
  return goal.on === undefined ? goal.properties : [...goal.properties, { key: goal.as, value: target }];
}

function candidatesOf(pursuit: Pursuit, index: number): readonly Use[] {
  return pursuit.ownerOf(index)?.use.action.children ?? pursuit.goal.candidates;
}

/** Searches one level of a pursuit, for the brain in focus. No method changes the brain or the world. */
export class Deliberation extends Store {
  private readonly overlay = this.writes(Overlay);
  private readonly search = this.writes(Search);
  /** Why the best branch of the last choice would not do, if there was one. */
  private shortfall: string | undefined;

  /** The best stack to put at `index`. */
  choose(
    brain: SubgoalBrain,
    pursuit: Pursuit,
    index: number,
    mostWork: number,
    trace?: Judgement[],
  ): Branch | undefined {
    const { priority } = pursuit.goal;
    const owner = pursuit.ownerOf(index);
    const best = this.atLevel(brain, pursuit, index, mostWork, (start) =>
      this.search.choose(candidatesOf(pursuit, index), start, trace),
    );
    if (!best) return undefined;
    const name = chosenOf(best).use.action.id;
    if ((owner ? owner.use.action.thrifty : priority === Priority.Mission) && best.profit <= 0)
      this.shortfall = `the best, ${name}, would come to ${numberText(best.profit)}`;
    else if (priority === Priority.Required && best.seconds > LONGEST_REQUIRED_SECONDS)
      this.shortfall = `${name} would take over ${LONGEST_REQUIRED_SECONDS} s, which is too long for what is required`;
    if (this.shortfall && best.judgement) best.judgement.chosen = false;
    return this.shortfall ? undefined : best;
  }

  /** What is left of the stack at `index`, scored afresh; or, if it could not now be planned, as it was scored then. */
  remaining(brain: SubgoalBrain, pursuit: Pursuit, index: number): number {
    const stack = pursuit.stacks[index];
    const fresh = this.atLevel(brain, pursuit, index, MAX_WORK, (start) =>
      this.search.rejudge(chosenOf(stack), false, start),
    );
    return fresh?.profit ?? stack.steps.reduce((sum, { profit }) => sum + profit, 0);
  }

  /** The pursuit's top step, with a target and whatever resolvers it needs now. */
  replan(brain: SubgoalBrain, pursuit: Pursuit, trace?: Judgement[]): Branch | undefined {
    const step = pursuit.top as Step;
    const index = pursuit.stacks.length - 1;
    const branch = this.atLevel(brain, pursuit, index, MAX_WORK, (start) => {
      this.overlay.bindAll(step.bindings);
      return this.search.rejudge(step, true, start, trace);
    });
    if (!branch || !step.unbound || pursuit.goal.priority !== Priority.Mission || branch.profit > 0) return branch;
    this.shortfall = "what it found is not worth having";
    return undefined;
  }

  hasAlternatives(pursuit: Pursuit, index: number): boolean {
    const candidates = candidatesOf(pursuit, index);
    return candidates.length > 1 || typeof candidates[0].on === "object";
  }

  /** Why the last search found nothing. */
  refusal(): string {
    const { objections } = this.search;
    const told = new Set<string>();
    for (let at = 0; at < objections.length && told.size < MAX_OBJECTIONS_TOLD; at += 2)
      told.add(`${objections[at]}: ${objections[at + 1]}`);
    return this.shortfall ?? ([...told].join("; ") || "its role has none of the candidates");
  }

  private atLevel<T>(
    brain: SubgoalBrain,
    pursuit: Pursuit,
    index: number,
    mostWork: number,
    work: (start: number) => T,
  ): T {
    const owner = pursuit.ownerOf(index);
    let start = 0;
    for (const above of brain.pursuits) {
      if (above === pursuit) break;
      for (const { steps } of above.stacks) for (const { seconds } of steps) start += seconds;
    }
    this.shortfall = undefined;
    this.overlay.open(brain, owner?.bindings ?? goalBindings(pursuit));
    this.search.begin(brain, owner, mostWork, index < pursuit.stacks.length);
    try {
      return work(start);
    } finally {
      this.overlay.close();
    }
  }
}
