import {
  Blackboards,
  type Condition,
  DryRun,
  type Evidence,
  evidenceLines,
  type Judge,
  type Npc,
  placeText,
  type Task,
  type Verdict,
} from "@populace/behavior";
import type { Entity, World } from "@populace/core";
import { Decomposition, faultOf, Outcome } from "../decomposition.js";
import type { Compound } from "../domain.js";
import { type Outline, outlineOf, recordOf } from "../outline.js";

const MAX_STEPS = 300;
const DEEPEST_INDENT = 20;

/** One step of a search. `depth` counts the compounds around it. Plain JSON. */
export type SearchStep = { readonly depth: number } & (
  | {
      readonly kind: "branch";
      readonly compound: string;
      readonly branch: number;
      readonly file: string;
      readonly line: number;
      readonly objection: Evidence | null;
    }
  /** `evidence` is that of the task's own precondition, if one was false, and otherwise of its operator. */
  | { readonly kind: "task"; readonly task: string; readonly evidence: Evidence }
  | {
      readonly kind: "rollback";
      readonly compound: string;
      readonly tasks: readonly string[];
      readonly keys: readonly string[];
    }
);

export interface Explanation {
  readonly steps: readonly SearchStep[];
  /** Steps past the limit, which are left out. */
  readonly moreSteps: number;
  readonly outline: Outline | undefined;
  /** Why the search was given up, if it was. */
  readonly problem: string | undefined;
  /** True if it was stopped only for being too long to explain. */
  readonly cutShort: boolean;
}

/** Takes the place of the task runner in a search, and records each branch and task that the search tries. */
class SearchRecorder implements Judge {
  readonly steps: SearchStep[] = [];
  moreSteps = 0;
  readonly npc: Npc;
  /** The plan so far, and the keys that it has set, as of the last step. */
  private tasks: string[] = [];
  private keys: string[] = [];

  constructor(
    private readonly search: Decomposition,
    private readonly dryRun: DryRun,
  ) {
    this.npc = dryRun.npc;
  }

  /** The search asks this only of its newest choice's branch. */
  allHold(conditions: readonly Condition[]): boolean {
    const { choices, choiceCount, taskCount, effects } = this.search;
    const { compound, branch, depth } = choices[choiceCount - 1];
    this.rollBack(compound, depth, taskCount, effects.length);
    const { file, line } = compound.branches[branch].at;
    const objection = this.dryRun.objection(conditions) ?? null;
    this.write({ kind: "branch", depth, compound: compound.id, branch, file, line, objection });
    return objection === null;
  }

  plan(task: Task): Verdict {
    const { choices, at, effects } = this.search;
    const { keys } = this.npc.world.use(Blackboards);
    const evidence = this.dryRun.objection(task.preconditions) ?? this.dryRun.plan(task);
    this.write({ kind: "task", depth: choices[at].depth + 1, task: task.name, evidence });
    if (!evidence.ok) return false;
    this.tasks.push(task.name);
    for (const key of effects.keys.slice(this.keys.length, effects.length)) this.keys.push(keys.name(key));
    return true;
  }

  rollBack({ id }: Compound, depth: number, taskCount: number, effectCount: number): void {
    const [tasks, keys] = [this.tasks.splice(taskCount), [...new Set(this.keys.splice(effectCount))]];
    if (tasks.length > 0) this.write({ kind: "rollback", depth, compound: id, tasks, keys });
  }

  private write(step: SearchStep): void {
    if (this.steps.length < MAX_STEPS) this.steps.push(step);
    else this.moreSteps++;
  }
}

/** Plans a compound from the top, as things stand now, and leaves the run as it was. */
export function explainSearch(
  world: World,
  entity: Entity,
  root: Compound,
  limits: { readonly mostTasks: number; readonly explained?: number; readonly searches?: number },
): Explanation {
  const { mostTasks, explained = Infinity, searches = Infinity } = limits;
  return DryRun.question(world, entity, (dryRun) => {
    const search = new Decomposition();
    const recorder = new SearchRecorder(search, dryRun);
    let outcome: Outcome = Outcome.Unfinished;
    search.begin(root, mostTasks);
    // Each slice redoes the effects so far, so slices grow with the search.
    while (outcome === Outcome.Unfinished && search.work < explained && dryRun.searches < searches) {
      outcome = search.advance(recorder, undefined, Math.ceil(search.work * 1.25) + 1);
    }
    if (outcome === Outcome.NoPlan) recorder.rollBack(root, 0, 0, 0);
    return {
      steps: recorder.steps,
      moreSteps: recorder.moreSteps,
      outline: outcome === Outcome.Found ? outlineOf(root, recordOf(search)) : undefined,
      problem: faultOf(outcome, search)?.message,
      cutShort: outcome === Outcome.Unfinished,
    };
  });
}

export function searchLines({ steps, moreSteps }: Pick<Explanation, "steps" | "moreSteps">): string[] {
  const lines = steps.flatMap((step) =>
    stepLines(step).map((line) => "  ".repeat(Math.min(step.depth, DEEPEST_INDENT)) + line),
  );
  return moreSteps > 0 ? [...lines, `… and ${moreSteps} more steps`] : lines;
}

function stepLines(step: SearchStep): string[] {
  const under = (evidence: Evidence): string[] => evidenceLines(evidence).map((line) => `    ${line}`);
  const objected = (evidence: Evidence): string[] => [
    `  ✗ ${evidence.name} is false  ${placeText(evidence)}`,
    ...under(evidence),
  ];
  if (step.kind === "rollback") {
    const keys = step.keys.length > 0 ? `, and what was set in ${step.keys.join(", ")}` : "";
    return [`↶ rolled back to ${step.compound}: dropped ${step.tasks.join(", ")}${keys}`];
  }
  if (step.kind === "branch") {
    const heading = `${step.compound}, branch ${step.branch}: ${step.objection ? "skipped" : "tried"}  ${placeText(step)}`;
    return [heading, ...(step.objection ? objected(step.objection) : [])];
  }
  const { task, evidence } = step;
  if (evidence.name !== task) return [`✗ ${task} cannot be planned`, ...objected(evidence)];
  return [`${evidence.ok ? `✓ ${task}` : `✗ ${task} cannot be planned`}  ${placeText(evidence)}`, ...under(evidence)];
}
