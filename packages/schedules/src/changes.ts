import { taskEvent } from "@populace/behavior";
import { type DetailOf, type Entity, Store, type World } from "@populace/core";
import { signalNames } from "@populace/perception";
import { STATES } from "./prototypes.js";
import type { Clause, Lookup } from "./schedule-table.js";

const MOST_KEPT = 8;

/** Why a schedule ended. Bits are the interrupts that held. */
export type Cause = number | string;

/** One change of schedule, and all that lay behind it. */
export interface Change extends Lookup {
  readonly tick: number;
  readonly state: number;
  /** The conditions that held, which it then wiped. */
  readonly sensed: number;
  readonly cause: Cause;
  readonly type: string;
  /** Undefined after a jump or a failure, which name their own type. */
  readonly rule: Clause | undefined;
}

/** The fields of its `task` event. */
export function describeChange({
  schedule,
  state,
  cause,
  type,
  rule,
  overrides,
}: Change): DetailOf<typeof taskEvent.fields> {
  return {
    task: schedule.id,
    state: STATES[state],
    cause: typeof cause === "number" ? signalNames(cause).join(", ") : cause,
    scheduleType: type,
    rule: rule?.name ?? null,
    ruleLayer: rule?.layer ?? null,
    typeLayer: overrides[0]?.layer ?? null,
  };
}

/** Each NPC's last few changes. No tick reads them, so they are no part of the run's state. */
export class Changes extends Store {
  private readonly kept: (Change[] | undefined)[];

  constructor(world: World) {
    super(world);
    this.kept = new Array(world.capacity + 1).fill(undefined);
  }

  note(entity: Entity, change: Change): void {
    const { events } = this.world;
    this.kept[entity] ??= [];
    if (this.kept[entity].push(change) > MOST_KEPT) this.kept[entity].shift();
    events.emit(taskEvent, entity, events.hears(taskEvent) ? describeChange(change) : undefined);
  }

  /** Oldest first. */
  of(entity: Entity): readonly Change[] {
    return this.kept[entity] ?? [];
  }

  override forget(entity: Entity): void {
    this.kept[entity] = undefined;
  }
}
