import { Brain, type BrainKind, TaskList, type Value } from "@populace/behavior";
import type { Entity } from "@populace/core";
import type { Action, Binding, Goal, Role, Use } from "./prototypes/action-table.js";

/** One entry of a stack: an action or a subgoal, with its target. */
export class Step {
  /** Unique within its brain, once its stack is accepted. */
  id = 0;
  /** The tick at which it first became active, or 0. */
  startedAt = 0;
  /** Whether another goal's stacks have been above it since it was last active. */
  covered = false;
  /** For a subgoal: how many of its child stacks have completed, and how many have failed in a row. */
  runs = 0;
  failures = 0;
  /** For a subgoal: the child that it chose last, and how many times in a row. */
  lastChoice = "";
  repeats = 0;
  /** The ids of the steps whose links are to be told how it ends. */
  listeners: readonly number[] = [];

  constructor(
    public use: Use,
    /** Its properties and targets, the inherited ones included. */
    readonly bindings: readonly Binding[],
    readonly target: Value | undefined,
    /** Its target is yet to be discovered. */
    readonly unbound: boolean,
    readonly seconds: number,
    readonly profit: number,
  ) {}
}

/** One result of planning. Its first step is on top, and its last is the one that was chosen; the rest are resolvers. */
export interface Stack {
  steps: Step[];
  readonly profit: number;
  readonly bornAt: number;
}

/** `Repair` plans one step again in place: to bind its target, or because a condition lapsed while it was covered. */
export type RequestKind = "Goal" | "Expand" | "Repair" | "Review";

/** A request to the planner. */
export class Request {
  constructor(
    readonly brain: SubgoalBrain,
    readonly pursuit: Pursuit,
    readonly kind: RequestKind,
    /** Its place among all requests ever made. */
    readonly number: number,
    readonly tick: number,
  ) {}
}

/** A goal that has stacks or waits for its first. Each later stack belongs to the top step of the one before it. */
export class Pursuit {
  readonly stacks: Stack[] = [];
  request: Request | undefined;

  constructor(
    public goal: Goal,
    readonly target: Value | undefined,
  ) {}

  get top(): Step | undefined {
    return this.ownerOf(this.stacks.length);
  }

  /** The ids of its subgoals, from the goal's own down, and of its action. */
  get activeActions(): string[] {
    return this.stacks.map(({ steps }) => steps[0].use.action.id);
  }

  /** The subgoal that the stack at `index` belongs to. The first stack belongs to the goal. */
  ownerOf(index: number): Step | undefined {
    return index > 0 ? this.stacks[index - 1].steps[0] : undefined;
  }

  ownerName(index: number): string {
    return this.ownerOf(index)?.use.action.id ?? this.goal.id;
  }
}

/** An action or a goal that is barred: it is not to be tried on a subject again until a tick. */
export interface Bar {
  readonly isGoal: boolean;
  readonly id: string;
  readonly subject: number;
  readonly until: number;
}

/** The action whose tasks are running. If its step is dropped, it is stopped when the brain next looks at its stacks. */
export class ActionRun extends TaskList {
  /** Its step, once that has been looked up on top of the stacks. It is good only while they have not changed. */
  top: Step | undefined;

  constructor(
    /** Its step's id. */
    readonly step: number,
    public action: Action,
    /** The blackboard values that the step's bindings have replaced. */
    readonly shadowed: readonly Binding[],
    readonly deadline: number,
    public updatedAt: number,
  ) {
    super(action.tasks);
  }
}

/** The one goal that a parent's task has given a child brain. */
export interface AssignedGoal {
  goal: Goal;
  readonly repeats: boolean;
  outcome: "achieved" | "failed" | "discarded" | undefined;
}

/** One subgoal brain: its goals with their stacks, and its running action. */
export class SubgoalBrain extends Brain {
  assigned: AssignedGoal | undefined;
  /** From the top down: by priority, and then the newest first. */
  pursuits: Pursuit[] = [];
  bars: readonly Bar[] = [];
  run: ActionRun | undefined;
  lastId = 0;
  thoughtAt = 0;
  /** Its action needs no update before this tick, so it does not think either, unless it is threatened. */
  idleUntil = 0;
  /** Its running action may no longer be the top of its stacks. */
  stacksChanged = false;
  reviewedAt = 0;
  /** Something has happened that calls for an early review. */
  wantsReview = false;
  /** Its health, and a checksum of the threats and markers that it knows, as of its last think. */
  health = 0;
  outlook = 0;

  constructor(
    kind: BrainKind,
    entity: Entity,
    public role: Role,
  ) {
    super(kind, entity);
  }

  /** The pursuit whose stacks are on top. A goal that awaits its first plan covers nothing. */
  get leading(): Pursuit | undefined {
    const { pursuits } = this;
    for (let i = 0; i < pursuits.length; i++) if (pursuits[i].stacks.length > 0) return pursuits[i];
    return undefined;
  }

  /** Whether a timer of that period, staggered by spawn order, has fired since the brain last thought. */
  isDue(seconds: number): boolean {
    const { world } = this.kind;
    const period = Math.max(1, world.ticks(seconds));
    const serial = world.serial[this.entity];
    return Math.floor((world.tick + serial) / period) !== Math.floor((this.thoughtAt + serial) / period);
  }

  isBarred(isGoal: boolean, id: string, subject: number): boolean {
    const { bars } = this;
    for (let i = 0; i < bars.length; i++) {
      const bar = bars[i];
      if (bar.id === id && bar.subject === subject && bar.isGoal === isGoal && bar.until > this.kind.world.tick)
        return true;
    }
    return false;
  }

  bar(isGoal: boolean, id: string, subject: number, seconds: number): void {
    const { world } = this.kind;
    const bar = { isGoal, id, subject, until: world.tick + world.ticks(seconds) };
    this.bars = [...this.bars.filter(({ until }) => until > world.tick), bar];
  }
}

export function chosenOf({ steps }: { readonly steps: readonly Step[] }): Step {
  return steps[steps.length - 1];
}
