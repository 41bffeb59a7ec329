import {
  Flag,
  Flags,
  Problems,
  planFailedEvent,
  Readiness,
  type Status,
  TaskRunner,
  taskFailedEvent,
} from "@populace/behavior";
import { Attention, Detail, type Entity, Life, SpatialIndex, Vitals, type World } from "@populace/core";
import { Perception, Senses, SIGHTINGS, Signal, SignalGroup } from "@populace/perception";
import { Squads } from "@populace/tactics";
import { Activities } from "./activities.js";
import { ScheduleBrains, THINK_SECONDS } from "./brains.js";
import type { Cause, Changes } from "./changes.js";
import { Execution } from "./execution.js";
import { STATES, State } from "./prototypes.js";
import type { Archetype, Clause, Schedule } from "./schedule-table.js";
import { Selection } from "./selection.js";
import { States } from "./states.js";

/** Tasks finished and schedules changed in one think. The rest waits for the next. */
const MOST_STEPS = 10;
/** So many thinks in a row at that cap are a loop. */
const LOOPING_THINKS = 10;
const FAIL = "Fail";

const ALWAYS_ENDING = Signal.TaskFailed | Signal.ScheduleDone | Signal.Landed;
export const ASSESSED_ANEW = SignalGroup.CanAttack | Signal.NoAmmo;
const EVERYTHING = -1;

/** The bounds of one think of a guest, and what came of it. */
export interface Remit {
  readonly only: string | undefined;
  /** A bit for each state that it goes on in. */
  readonly states: number;
  /** True if its host has no other way to notice an enemy meanwhile. */
  readonly keepsWatch: boolean;
  outcome: Status;
  failure?: string;
  mistake?: string;
  /** The conditions that a new schedule has wiped. */
  wiped: number;
}

/** Each brain's think: sense, keep or change the schedule, and run its tasks. */
export class Thinking {
  private readonly runner: TaskRunner;
  private readonly senses: Senses;
  private readonly perception: Perception;
  private readonly readiness: Readiness;
  private readonly selection: Selection;
  private readonly execution: Execution;
  private readonly states: States;
  private readonly activities: Activities;
  private readonly squads: Squads;
  private readonly changes: Changes;
  /** The archetype's conditions that this think has yet to work out. They are, only when something asks. */
  private unassessed = 0;
  /** False once this think has wiped the conditions: rules would then be choosing blind. */
  private maySelect = false;
  private remit: Remit | undefined;

  constructor(
    private readonly world: World,
    readonly brains: ScheduleBrains = world.use(ScheduleBrains),
  ) {
    this.runner = world.use(TaskRunner);
    this.senses = world.use(Senses);
    this.perception = world.use(Perception);
    this.readiness = world.use(Readiness);
    this.selection = new Selection(world, brains);
    this.execution = new Execution(world, brains);
    this.states = new States(world, brains);
    this.activities = world.use(Activities);
    this.squads = world.use(Squads);
    this.changes = brains.changes;
  }

  run(): void {
    const { brains, world } = this;
    if (brains.count === 0) return;
    const { life } = world.use(Vitals);
    const { detail, slowTicks } = world.use(Attention);
    const period = world.ticks(THINK_SECONDS);
    // A copy, since a task may spawn something.
    for (const entity of world.use(SpatialIndex).awake().slice()) {
      if (brains.has[entity] === 0) continue;
      if (life[entity] === Life.Dead && brains.idealState[entity] !== State.Dead) {
        brains.idealState[entity] = State.Dead;
        brains.nextThinkAt[entity] = world.tick;
      } else if (life[entity] !== Life.Dead && !this.readiness.mayThink(entity)) {
        if (brains.schedule[entity]) brains.halt(entity);
        // A sleeper is woken by a hit, and must still feel it then.
        if (detail[entity] !== Detail.Asleep) this.senses.signals[entity] &= ~SignalGroup.Damage;
        continue;
      }
      const archetype = brains.archetype[entity];
      if (world.tick < brains.nextThinkAt[entity] || !archetype) continue;
      brains.nextThinkAt[entity] =
        world.tick + Math.max(period, detail[entity] === Detail.Slow ? slowTicks[entity] : 0);
      this.think(entity, archetype);
    }
  }

  /** Only a guest has a remit. */
  think(entity: Entity, archetype: Archetype, remit?: Remit): void {
    const { brains, senses, world } = this;
    this.remit = remit;
    this.runner.npc.focus(entity).dt = (world.tick - brains.thoughtAt[entity]) * world.dt;
    brains.thoughtAt[entity] = world.tick;
    this.maySelect = true;
    this.unassessed = 0;
    if (brains.idealState[entity] < State.Prone) this.sense(entity, archetype);
    const isCapped = this.maintain(entity, archetype);
    if (brains.has[entity] === 0) return;
    senses.signals[entity] &= ~SignalGroup.Damage;
    brains.cappedThinks[entity] = isCapped ? brains.cappedThinks[entity] + 1 : 0;
    if (brains.cappedThinks[entity] === LOOPING_THINKS) this.reportLoop(entity, archetype);
  }

  private sense(entity: Entity, archetype: Archetype): void {
    const schedule = this.brains.schedule[entity];
    const heeded = archetype.heeds | (schedule?.interrupts ?? 0);
    const watched = this.remit?.keepsWatch ? SIGHTINGS | (this.senses.enemyOf(entity) ? 0 : Signal.NewEnemy) : 0;
    this.perception.sense(entity, heeded | watched, schedule?.sounds ?? 0);
    this.senses.signals[entity] &= ~ASSESSED_ANEW;
    this.unassessed = EVERYTHING;
    this.assess(entity, archetype, schedule?.interruptWhen.length ? EVERYTHING : heeded);
    this.selection.react(entity, archetype);
  }

  private assess(entity: Entity, archetype: Archetype, wanted: number): void {
    this.selection.assess(entity, archetype, wanted & this.unassessed);
    this.unassessed &= ~wanted;
  }

  /** Returns whether it stopped only because it had taken all its steps. */
  private maintain(entity: Entity, archetype: Archetype): boolean {
    const { brains, execution } = this;
    const first = brains.schedule[entity];
    if (first && brains.background[entity] && !execution.keepUp(entity, first)) this.noteFailure(entity, first);
    for (let steps = 0; steps < MOST_STEPS; steps++) {
      const schedule = brains.schedule[entity];
      const cause = schedule ? this.endOf(entity, schedule) : "start";
      if (brains.has[entity] === 0 || (cause !== undefined && !this.change(entity, archetype, cause))) return false;
      if (cause !== undefined || !schedule) continue;
      const status = execution.advance(entity, schedule);
      if (status === "running" || brains.schedule[entity] !== schedule) return false;
      if (status === "failed") this.noteFailure(entity, schedule);
      else if (brains.step[entity] === schedule.tasks.length) this.senses.signals[entity] |= Signal.ScheduleDone;
    }
    return true;
  }

  private noteFailure(entity: Entity, schedule: Schedule): void {
    const { brains, world } = this;
    const { culprit } = this.execution;
    const reason = this.runner.npc.failure;
    this.senses.signals[entity] |= Signal.TaskFailed;
    world.events.emit(taskFailedEvent, entity, { task: culprit?.name ?? null, reason, schedule: schedule.id });
    // A failure that the schedule has provided for is an ordinary turn of events.
    if (culprit && brains.failType[entity] === undefined) world.use(Flags).failed(entity, schedule, culprit, reason);
  }

  private endOf(entity: Entity, { interrupts, interruptWhen }: Schedule): Cause | undefined {
    const { brains, runner } = this;
    const felt = this.senses.signals[entity] & (interrupts | ALWAYS_ENDING);
    if (brains.idealState[entity] !== brains.state[entity]) return `state ${STATES[brains.idealState[entity]]}`;
    if (brains.jumpType[entity] !== undefined && (felt & ~Signal.ScheduleDone) === 0) return "jump";
    if (felt !== 0) return felt;
    return this.maySelect ? interruptWhen.find((condition) => runner.allHold([condition]))?.name : undefined;
  }

  /** Ends the schedule, and starts the next. Returns false if there is none to start in this think. */
  private change(entity: Entity, archetype: Archetype, cause: Cause): boolean {
    const { brains, senses, states, selection, remit } = this;
    const { failure } = this.runner.npc;
    const old = brains.schedule[entity];
    const felt = senses.signals[entity] & ((old?.interrupts ?? EVERYTHING) | ALWAYS_ENDING);
    const isDone = cause === "jump" || felt === Signal.ScheduleDone;
    brains.stopTasks(entity, felt & Signal.TaskFailed ? "failed" : isDone ? "finished" : "interrupted");
    if (brains.has[entity] === 0) return false;
    if (old && isDone) this.world.use(Flags).worked(entity, old);
    if (old && brains.state[entity] === State.Dead && cause !== "jump") {
      brains.nextThinkAt[entity] = Infinity;
      return false;
    }
    if (cause === "jump") return this.start(entity, archetype, cause, brains.jumpType[entity] as string, undefined);
    this.squads.claim(entity, undefined);
    if (old && remit?.only !== undefined) {
      remit.outcome = isDone ? "done" : "failed";
      remit.failure = felt & Signal.TaskFailed ? failure : "interrupted";
      return false;
    }
    states.reconsider(entity, felt);
    if (felt & Signal.TaskFailed && !(felt & Signal.Landed) && brains.idealState[entity] === brains.state[entity]) {
      return this.start(entity, archetype, cause, brains.failType[entity] ?? FAIL, undefined);
    }
    if (!this.maySelect) return false;
    states.settle(entity);
    if (this.hasLeftRemit(entity)) return false;
    if (remit?.only !== undefined) return this.start(entity, archetype, cause, remit.only, undefined);
    this.assess(entity, archetype, EVERYTHING);
    const rule = selection.select(entity, archetype, this.settleAgain);
    if (this.hasLeftRemit(entity)) return false;
    if (!rule)
      this.reportGap(
        entity,
        archetype,
        `no rule of "${archetype.id}" matches in the state ${STATES[brains.state[entity]]}`,
      );
    return this.start(entity, archetype, cause, rule?.type ?? FAIL, rule);
  }

  private hasLeftRemit(entity: Entity): boolean {
    const { remit } = this;
    if (!remit || (remit.states >> this.brains.state[entity]) & 1) return false;
    remit.outcome = "done";
    return true;
  }

  /** For a rule that has changed the situation, as by dropping a dead enemy. Returns whether to go on selecting. */
  private readonly settleAgain = (entity: Entity): boolean => {
    this.states.reconsider(entity, 0);
    this.states.settle(entity);
    if (this.hasLeftRemit(entity)) return false;
    this.senses.signals[entity] &= ~ASSESSED_ANEW;
    this.selection.assess(entity, this.brains.archetype[entity] as Archetype, EVERYTHING);
    return true;
  };

  private start(entity: Entity, archetype: Archetype, cause: Cause, type: string, rule: Clause | undefined): boolean {
    const { brains, selection, world, remit } = this;
    this.assess(entity, archetype, EVERYTHING);
    let found = selection.lookUp(entity, archetype, type);
    if (!found && remit?.only !== undefined) {
      remit.outcome = "failed";
      remit.failure = "noSchedule";
      remit.mistake = `the type "${type}" leads to no schedule for "${archetype.id}"`;
      return false;
    }
    if (!found) {
      this.reportGap(entity, archetype, `the type "${type}" leads to no schedule for "${archetype.id}"`);
      found = selection.lookUp(entity, archetype, FAIL);
    }
    this.maySelect = false;
    if (!found || brains.has[entity] === 0) {
      brains.halt(entity);
      return false;
    }
    this.activities.rest(entity);
    this.execution.begin(entity, found.schedule);
    const { signals } = this.senses;
    const sensed = signals[entity];
    signals[entity] = 0;
    if (remit) remit.wiped |= sensed;
    this.changes.note(entity, {
      tick: world.tick,
      state: brains.state[entity],
      sensed,
      cause,
      type,
      rule,
      schedule: found.schedule,
      overrides: found.overrides,
    });
    return true;
  }

  private reportGap(entity: Entity, { at }: Archetype, message: string): void {
    const { world } = this;
    world.events.emit(planFailedEvent, entity, { reason: "noSchedule", message });
    world.use(Problems).report({ severity: "warning", at, message, hint: `it uses the type ${FAIL} instead` });
  }

  private reportLoop(entity: Entity, archetype: Archetype): void {
    const schedules = [...new Set(this.changes.of(entity).map(({ schedule }) => schedule))].sort((a, b) =>
      a.id < b.id ? -1 : 1,
    );
    const message = `has taken all ${MOST_STEPS} steps in each of ${LOOPING_THINKS} thinks, going round ${schedules.map(({ id }) => id).join(", ")}`;
    this.world.use(Flags).raise(entity, Flag.Looping, schedules[0]?.at ?? archetype.at, message);
  }
}
