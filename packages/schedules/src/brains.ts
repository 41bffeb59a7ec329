import { type Background, Guests, Readiness, type StopReason, stepsToStop, TaskRunner } from "@populace/behavior";
import { asIs, type Codec, Component, type Entity, numberIn, type World } from "@populace/core";
import { TICKETS } from "@populace/navigation";
import { Senses } from "@populace/perception";
import { Squads } from "@populace/tactics";
import { Activities } from "./activities.js";
import { Changes } from "./changes.js";
import { ASSESSED, State } from "./prototypes.js";
import { type Archetype, type Schedule, ScheduleTable } from "./schedule-table.js";

export const THINK_SECONDS = 0.1;
const LATEST_FIRST_THINK_SECONDS = 0.4;

const ARCHETYPE: Codec<Archetype, string> = {
  save: ({ id }) => id,
  load: (id, { world }) => world.use(ScheduleTable).archetypes.need(id),
};
const SCHEDULE: Codec<Schedule, string> = {
  save: ({ id }) => id,
  load: (id, { world }) => world.use(ScheduleTable).schedules.need(id),
};

/** Each schedule brain's state, and where it is in its schedule. */
export class ScheduleBrains extends Component {
  readonly savedAs = "schedules";
  readonly archetype = this.objects("archetype", ARCHETYPE);
  readonly state: Uint8Array = this.bytes("state");
  readonly idealState: Uint8Array = this.bytes("idealState");
  readonly nextThinkAt: Float64Array = this.floats("nextThinkAt");
  readonly thoughtAt: Int32Array = this.integers("thoughtAt");
  /** Thinks in a row that have used up all their steps. */
  readonly cappedThinks: Int32Array = this.integers("cappedThinks");
  /** By assessed condition: the tick until which a refusal stands. */
  readonly refusedUntil: readonly Int32Array[] = ASSESSED.map((name) => this.integers(`refused${name}`));

  readonly schedule = this.objects("schedule", SCHEDULE);
  readonly step: Int32Array = this.integers("step");
  /** 1 once the task at `step` has started, and so is owed its stop. */
  readonly started: Uint8Array = this.bytes("started");
  /** The tick at which that task was come to, and the one after which it has taken too long. */
  readonly taskBegan: Int32Array = this.integers("taskBegan");
  readonly deadline: Float64Array = this.floats("deadline");
  /** The path that it waits for before it can start. */
  readonly ticket = this.objects("request", numberIn(TICKETS));
  readonly background = this.objects("background", asIs<Background>());
  readonly failType = this.objects("failType", asIs<string>());
  readonly jumpType = this.objects("jumpType", asIs<string>());

  private readonly runner = this.writes(TaskRunner);
  private readonly senses = this.writes(Senses);
  private readonly activities = this.writes(Activities);
  private readonly squads = this.writes(Squads);
  private readonly guests = this.writes(Guests);
  private readonly scheduleTable = this.reads(ScheduleTable);
  readonly changes: Changes;

  /** The world's own instance holds the root brains. Those that hold guests are made by `ScheduleGuests`. */
  constructor(
    world: World,
    private readonly holdsGuests = false,
  ) {
    super(world);
    this.changes = holdsGuests ? new Changes(world) : this.reads(Changes);
    if (!holdsGuests) this.writes(Readiness).soleBrains.push(this);
  }

  /** Stops every task that has started. The schedule stays, as what the NPC was last doing. */
  stopTasks(entity: Entity, reason: StopReason): void {
    // A root may be stopped from within one of its guests' tasks.
    if (!this.holdsGuests && this.guests.levelOf(entity) > 0) {
      this.stopAsHost(entity, reason);
      return;
    }
    const { runner } = this;
    const tasks = this.schedule[entity]?.tasks ?? [];
    const steps = stepsToStop(this.started[entity] ? this.step[entity] : undefined, this.background[entity]);
    const ticket = this.ticket[entity];
    // This may be called from within another NPC's operator.
    const inFocus = runner.npc.eid;
    this.started[entity] = 0;
    this.background[entity] = undefined;
    this.ticket[entity] = undefined;
    if (ticket) runner.npc.cancelPath(ticket);
    runner.npc.focus(entity);
    for (const step of steps) runner.stop(tasks[step], reason);
    runner.npc.focus(inFocus);
  }

  /** When it can next think, it selects afresh. */
  halt(entity: Entity): void {
    this.stopTasks(entity, "interrupted");
    this.schedule[entity] = undefined;
    this.jumpType[entity] = undefined;
    // The dead stay as they fell.
    if (this.state[entity] !== State.Dead) this.activities.rest(entity);
    this.squads.claim(entity, undefined);
    this.world.touch(entity);
  }

  /** Takes up the same archetype and schedule from content that has been loaded anew, unless either has changed. */
  rebind(entity: Entity): boolean {
    const [oldArchetype, oldSchedule] = [this.archetype[entity], this.schedule[entity]];
    const archetype = this.scheduleTable.archetypes.get(oldArchetype?.id ?? "");
    const schedule = this.scheduleTable.schedules.get(oldSchedule?.id ?? "");
    if (archetype?.fingerprint() !== oldArchetype?.fingerprint()) return false;
    if (schedule?.fingerprint() !== oldSchedule?.fingerprint()) return false;
    this.archetype[entity] = archetype;
    this.schedule[entity] = schedule;
    return true;
  }

  protected override added(entity: Entity): void {
    if (this.holdsGuests) return;
    const { world } = this;
    const first = world.ticks(THINK_SECONDS);
    const spread = Math.max(1, world.ticks(LATEST_FIRST_THINK_SECONDS) - first);
    this.nextThinkAt[entity] = world.tick + first + (world.serial[entity] % spread);
    this.senses.driven[entity] = 1;
    this.activities.add(entity);
  }

  protected override removed(entity: Entity): void {
    this.halt(entity);
    if (this.holdsGuests) this.changes.forget(entity);
    else this.senses.driven[entity] = 0;
  }

  private stopAsHost(entity: Entity, reason: StopReason): void {
    this.guests.within(entity, undefined, () => this.stopTasks(entity, reason));
  }
}
