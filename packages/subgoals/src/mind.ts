import type { Background, Value } from "@populace/behavior";
import type { Handle } from "@populace/core";
import type { PathTicket } from "@populace/navigation";
import type { Action, Binding, Goal, Role, Use } from "./action-table.js";

// All of one running subgoal brain, as plain data.

/** One entry of a stack. */
export class Step {
  /** Unique within its mind, once its stack is accepted. */
  id = 0;
  /** The tick at which it first became active, or 0. */
  startedAt = 0;
  /** Whether another goal's stacks have lain on it since it was last active. */
  wasCovered = false;
  /** For a subgoal: its child stacks that have completed, and those that have failed in a row. */
  runs = 0;
  failures = 0;
  /** For a subgoal: the child that it chose last, and how often running. */
  lastChoice = "";
  repeats = 0;
  /** The ids of the steps that are to hear how it ends. */
  listeners: readonly number[] = [];

  constructor(
    public use: Use,
    /** Its properties and targets, the inherited among them. */
    readonly bindings: readonly Binding[],
    readonly target: Value | undefined,
    /** Its target is yet to be discovered. */
    readonly isUnbound: boolean,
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

/** `Repair` plans one step again where it stands: to bind its target, or to mend what lapsed while it was covered. */
const REQUEST_KINDS = ["Goal", "Expand", "Repair", "Review"] as const;
export type RequestKind = (typeof REQUEST_KINDS)[number];

export class Request {
  /** Once answered or withdrawn, it is only waiting to be dropped from the queue. */
  isLive = true;

  constructor(
    readonly mind: Mind,
    readonly pursuit: Pursuit,
    readonly kind: RequestKind,
    /** Its place among all requests ever made. */
    readonly number: number,
    readonly tick: number,
  ) {}
}

/** A goal that is held or awaited. The owner of each stack but the first is the top step of the one before. */
export class Pursuit {
  readonly stacks: Stack[] = [];
  request: Request | undefined;

  constructor(
    public goal: Goal,
    readonly target: Value | undefined,
  ) {}

  get top(): Step | undefined {
    const { stacks } = this;
    return stacks.length > 0 ? stacks[stacks.length - 1].steps[0] : undefined;
  }
}

/** An action, or a goal, that is not to be tried on a subject again until a tick. */
export interface Bar {
  readonly isGoal: boolean;
  readonly id: string;
  readonly subject: number;
  readonly until: number;
}

/** The action that has the body. It outlives its step until the mind next thinks, and is stopped then. */
export class Run {
  /** The task that is due, and whether it has started and so is owed its stop. */
  index = 0;
  isStarted = false;
  background: Background = [];
  ticket: PathTicket | undefined;

  constructor(
    readonly step: number,
    public action: Action,
    /** What the step's bindings have displaced on the blackboard. */
    readonly shadowed: readonly Binding[],
    readonly deadline: number,
    public updatedAt: number,
  ) {}
}

/** For a guest: the one goal that it is there for. */
export interface Errand {
  goal: Goal;
  readonly repeats: boolean;
  outcome: "achieved" | "failed" | "discarded" | undefined;
}

export class Mind {
  /** From the top down: by priority, and then the newest first. */
  pursuits: Pursuit[] = [];
  bars: readonly Bar[] = [];
  run: Run | undefined;
  lastId = 0;
  thoughtAt = 0;
  /** The planner has answered, so it must look at its stacks before its next think. */
  isWoken = false;
  reviewedAt = 0;
  /** Something has happened that calls for a review. */
  isStirred = false;
  /** Its health, and a digest of the threats and markers, as of its last think. */
  health = 0;
  outlook = 0;

  constructor(
    readonly owner: Handle,
    public role: Role,
    readonly errand: Errand | undefined,
  ) {}

  /** The one whose stacks are on top. A goal that awaits its first plan covers nothing. */
  get leading(): Pursuit | undefined {
    const { pursuits } = this;
    for (let i = 0; i < pursuits.length; i++) if (pursuits[i].stacks.length > 0) return pursuits[i];
    return undefined;
  }

  isBarred(isGoal: boolean, id: string, subject: number, tick: number): boolean {
    const { bars } = this;
    for (let i = 0; i < bars.length; i++) {
      const bar = bars[i];
      if (bar.id === id && bar.subject === subject && bar.isGoal === isGoal && bar.until > tick) return true;
    }
    return false;
  }

  bar(bar: Bar, tick: number): void {
    this.bars = [...this.bars.filter(({ until }) => until > tick), bar];
  }
}

export function goalBindings({ goal, target }: Pursuit): readonly Binding[] {
  return goal.on === undefined ? goal.properties : [...goal.properties, { key: goal.key, value: target }];
}

export function chosenOf({ steps }: Stack): Step {
  return steps[steps.length - 1];
}

export function namesOf({ steps }: Stack): string {
  return steps.map(({ use }) => use.action.id).join(", ");
}
