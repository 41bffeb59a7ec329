import { EffectLog, type Judge, type Task } from "@populace/behavior";
import type { Location } from "@populace/content";
import type { PathTicket } from "@populace/navigation";
import type { Compound } from "./domain.js";

export const Outcome = {
  Found: 0,
  NoPlan: 1,
  /** Nothing that is left to try could beat the running plan. */
  NoBetter: 2,
  /** Its slice is used up, or it waits for a path. */
  Unfinished: 3,
  TooDeep: 4,
  TooLong: 5,
} as const;
export type Outcome = (typeof Outcome)[keyof typeof Outcome];

/** Compounds nested deeper than this are taken to be recursing without end. */
const MAX_DEPTH = 1000;

/** A compound being decomposed, with all that is needed to go back and try its next branch. */
export interface Choice {
  compound: Compound;
  branch: number;
  /** The choice whose branch holds this compound, or -1; and the step that follows it there. */
  parent: number;
  resume: number;
  depth: number;
  taskCount: number;
  effectCount: number;
}

/**
 * One depth-first search for a plan. All of its state is here, as plain data, so it can stop at any task and go on in
 * a later tick. Its arrays are reused, so only the entries below `choiceCount` and `taskCount` are valid.
 */
export class Decomposition {
  /** Oldest first. Their branches are the traversal record. */
  readonly choices: Choice[] = [];
  choiceCount = 0;
  /** The primitives so far, and the number of effects up to and including each. */
  readonly tasks: Task[] = [];
  readonly effectEnds: number[] = [];
  taskCount = 0;
  readonly effects: EffectLog = new EffectLog();

  /** The choice and the step that come next. */
  at = -1;
  next = 0;
  /** Compounds and primitives tried so far. */
  work = 0;
  ticket: PathTicket | undefined;

  /** The work at which it is given up. */
  mostWork = 0;
  /** How many of the first choices equal the record to beat. */
  tied = 0;

  begin(root: Compound, mostWork: number): void {
    this.choiceCount = 0;
    this.taskCount = 0;
    this.effects.length = 0;
    this.at = -1;
    this.next = 0;
    this.work = 0;
    this.tied = 0;
    this.ticket = undefined;
    this.mostWork = mostWork;
    this.open(root, 0);
    this.at = -1;
  }

  /**
   * Searches on for the NPC in focus, until `work` reaches `until`. `record` is the running plan's, without its
   * trailing zeros, or undefined if none is running. The blackboard is left as it was found.
   */
  advance(runner: Judge, record: readonly number[] | undefined, until: number): Outcome {
    const { blackboard } = runner.npc;
    blackboard.redo(this.effects);
    blackboard.effects = this.effects;
    const outcome = this.search(runner, record, until);
    blackboard.effects = undefined;
    blackboard.undo(this.effects, 0);
    return outcome;
  }

  private search(runner: Judge, record: readonly number[] | undefined, until: number): Outcome {
    for (;;) {
      if (this.at < 0) {
        const stopped = this.choose(runner, record);
        if (stopped !== undefined) return stopped;
      }
      const choice = this.choices[this.at];
      const { steps } = choice.compound.branches[choice.branch];
      if (this.next === steps.length) {
        if (choice.parent < 0) return this.taskCount > 0 ? Outcome.Found : Outcome.NoPlan;
        this.at = choice.parent;
        this.next = choice.resume;
        continue;
      }
      if (this.work >= this.mostWork) return Outcome.TooLong;
      if (this.work >= until) return Outcome.Unfinished;
      const { compound, task } = steps[this.next];
      if (compound) {
        if (choice.depth >= MAX_DEPTH) return Outcome.TooDeep;
        this.open(compound, choice.depth + 1);
        this.at = -1;
      } else if (!this.attempt(runner, task as Task)) {
        return Outcome.Unfinished;
      }
    }
  }

  private open(compound: Compound, depth: number): void {
    if (this.choiceCount === this.choices.length) {
      this.choices.push({ compound, branch: 0, parent: 0, resume: 0, depth: 0, taskCount: 0, effectCount: 0 });
    }
    const choice = this.choices[this.choiceCount++];
    choice.compound = compound;
    choice.branch = -1;
    choice.parent = this.at;
    choice.resume = this.next + 1;
    choice.depth = depth;
    choice.taskCount = this.taskCount;
    choice.effectCount = this.effects.length;
    this.work++;
  }

  /** Moves the newest choice on to its next branch that applies; when it has none, the one before it, and so on. */
  private choose(runner: Judge, record: readonly number[] | undefined): Outcome | undefined {
    for (; this.choiceCount > 0; this.choiceCount--) {
      const index = this.choiceCount - 1;
      const choice = this.choices[index];
      const { branches } = choice.compound;
      const isTied = record !== undefined && this.tied >= index;
      this.taskCount = choice.taskCount;
      this.rollBack(runner, choice.effectCount);
      while (++choice.branch < branches.length) {
        // Plans come up in the order of their records, so the first that cannot be better ends the search.
        if (isTied && (index >= record.length || choice.branch >= record[index] + +(index < record.length - 1))) {
          return Outcome.NoBetter;
        }
        if (!runner.allHold(branches[choice.branch].preconditions)) continue;
        if (isTied) this.tied = choice.branch === record[index] ? index + 1 : index;
        this.at = index;
        this.next = 0;
        return undefined;
      }
    }
    return Outcome.NoPlan;
  }

  /** Plans a primitive. Returns false if it has to wait. */
  private attempt(runner: Judge, task: Task): boolean {
    const { npc } = runner;
    const before = this.effects.length;
    npc.ticket = this.ticket;
    const verdict = runner.plan(task);
    this.ticket = verdict === "waiting" ? npc.ticket : undefined;
    if (this.ticket) {
      this.rollBack(runner, before);
      return false;
    }
    this.work++;
    if (verdict === true) {
      this.tasks[this.taskCount] = task;
      this.effectEnds[this.taskCount++] = this.effects.length;
      this.next++;
    } else {
      this.at = -1;
    }
    return true;
  }

  private rollBack(runner: Judge, effectCount: number): void {
    if (this.effects.length === effectCount) return;
    runner.npc.blackboard.undo(this.effects, effectCount);
    this.effects.length = effectCount;
  }
}

/** Why a search was given up, or undefined for any other outcome. */
export function faultOf(
  outcome: Outcome,
  { choices, at, work }: Decomposition,
): { at: Location; reason: string; message: string } | undefined {
  if (outcome !== Outcome.TooDeep && outcome !== Outcome.TooLong) return undefined;
  const { id, at: place } = choices[at].compound;
  const [reason, message] =
    outcome === Outcome.TooDeep
      ? ["recursion", `endless recursion: planning was still in "${id}" at ${MAX_DEPTH} compounds deep`]
      : ["tooLong", `planning gave up in "${id}" after ${work} tasks, which may be endless recursion`];
  return { at: place, reason, message };
}
