import {
  Brain,
  type BrainKind,
  NEVER,
  type Npc,
  type Status,
  type StoredTaskList,
  type Task,
  TaskList,
} from "@populace/behavior";
import type { Entity, Saving } from "@populace/core";
import { ASSESSED, STATES, State } from "./prototypes.js";
import type { Archetype, Clause, Lookup, Schedule } from "./schedule-table.js";

export const ANY_STATE: number = (1 << STATES.length) - 1;

/** Why a schedule ended. A number is the mask of the interrupts that held. */
export type Cause = number | string;

/** One change of schedule, and what led to it. */
export interface Change extends Lookup {
  readonly tick: number;
  readonly state: number;
  /** The conditions that held, which the change then cleared. */
  readonly sensed: number;
  readonly cause: Cause;
  readonly type: string;
  /** Undefined after a jump or a failure, which name their own type. */
  readonly rule: Clause | undefined;
}

/** A schedule being run. */
export class ScheduleRun extends TaskList {
  /** The tick after which the running task has timed out. */
  deadline = 0;

  constructor(
    public schedule: Schedule,
    /** The tick at which the due task's turn came. */
    public taskBegan: number,
  ) {
    super(schedule.tasks);
  }

  override save(saving: Saving): StoredTaskList & { schedule: string; taskBegan: number; deadline: number } {
    const { index, started, background, request } = super.save(saving);
    const { taskBegan, deadline } = this;
    return { schedule: this.schedule.id, taskBegan, deadline, index, started, background, request };
  }

  protected override onStart({ operator, fields }: Task, npc: Npc): void {
    const expected = operator.isIndefinite?.(fields) ? Infinity : (operator.lasts?.(fields, npc) ?? 0);
    this.deadline = Math.min(NEVER, npc.world.tick + npc.world.ticks(expected + this.schedule.timeout)) | 0;
  }
}

/** One schedule brain: its state, and where it is in its schedule. */
export class ScheduleBrain extends Brain {
  /** For a child: the one type that it runs, in place of selecting. */
  only: string | undefined;
  /** A bit for each state that it goes on in. In any other, a child is done. */
  states: number = ANY_STATE;
  /** For a child: the activity and the squad slot that its parent had, and gets back. */
  parentHad: { readonly activity?: string; readonly pace: number; readonly slot?: string } | undefined;
  /** For a child: the conditions that it does not share with its parent, between two thinks. */
  conditions = 0;

  state: number = State.Idle;
  idealState: number = State.Idle;
  run: ScheduleRun | undefined;
  /** The types that the schedule's tasks have named, for a failure and for a jump. */
  failType: string | undefined;
  jumpType: string | undefined;
  /** Thinks in a row that have used up all their steps. */
  cappedThinks = 0;
  /** By assessed condition: the tick until which it is not tested again. */
  refusedUntil: number[] = ASSESSED.map(() => 0);
  /** The last few, oldest first. They are kept for people, and not saved. */
  readonly changes: Change[] = [];

  // The rest is set anew in each think.
  /** The archetype's conditions that have not been tested yet. Each is tested only when something needs it. */
  unassessed = 0;
  /** False once a new schedule has cleared the conditions, which the rules would need. */
  maySelect = false;
  /** The conditions that were so cleared. */
  cleared = 0;
  outcome: Status = "running";

  constructor(
    kind: BrainKind,
    entity: Entity,
    public archetype: Archetype,
  ) {
    super(kind, entity);
  }
}
