import {
  Flags,
  NEVER,
  Problems,
  planFailedEvent,
  type Status,
  type StopReason,
  TaskRunner,
  taskEvent,
  taskFailedEvent,
} from "@populace/behavior";
import { Store } from "@populace/core";
import { Perception, Senses, SIGHTINGS, Signal, SignalGroup } from "@populace/perception";
import { Squads } from "@populace/tactics";
import { Activities } from "./activities.js";
import { describeChange } from "./explaining/progress.js";
import { Flinches } from "./flinches.js";
import { STATES, State } from "./prototypes.js";
import { type Cause, type ScheduleBrain, ScheduleRun } from "./schedule-brain.js";
import type { Clause } from "./schedule-table.js";
import { Selection } from "./selection.js";
import { States } from "./states.js";

/** Tasks finished and schedules changed in one think. The rest waits for the next. */
const MAX_STEPS = 10;
/** So many thinks in a row at that cap are flagged as a loop. */
const LOOPING_THINKS = 10;
/** How often rules with `again` may start one selection over. */
const MAX_RESTARTS = 4;
const MAX_CHANGES_KEPT = 8;
const FAIL = "Fail";

const ALWAYS_ENDING = Signal.TaskFailed | Signal.ScheduleDone | Signal.Landed;
export const ASSESSED_ANEW = SignalGroup.CanAttack | Signal.NoAmmo;
const EVERYTHING = -1;

/** One think of the schedule brain in focus: it senses, keeps or changes its schedule, and runs the tasks. */
export class Thinking extends Store {
  private readonly runner = this.writes(TaskRunner);
  private readonly senses = this.writes(Senses);
  private readonly perception = this.writes(Perception);
  private readonly selection = this.writes(Selection);
  private readonly states = this.writes(States);
  private readonly activities = this.writes(Activities);
  private readonly flinches = this.writes(Flinches);
  private readonly squads = this.writes(Squads);
  private readonly flags = this.writes(Flags);
  private readonly problems = this.writes(Problems);

  /** With `keepsWatch` it looks for an enemy whatever its interrupts, for a parent that has no other way to notice one. */
  think(brain: ScheduleBrain, keepsWatch: boolean): Status {
    brain.maySelect = true;
    brain.unassessed = 0;
    brain.cleared = 0;
    brain.outcome = "running";
    if (brain.idealState < State.Prone) this.sense(brain, keepsWatch);
    const isCapped = this.maintain(brain);
    if (brain.hasEnded) return "running";
    this.senses.signals[brain.entity] &= ~SignalGroup.Damage;
    brain.cappedThinks = isCapped ? brain.cappedThinks + 1 : 0;
    if (brain.cappedThinks === LOOPING_THINKS) this.reportLoop(brain);
    return brain.outcome;
  }

  /** Stops its tasks, and gives up its activity and its squad slot. */
  dropSchedule(brain: ScheduleBrain, reason: StopReason): void {
    brain.run?.stop(this.runner, reason);
    brain.run = undefined;
    brain.jumpType = undefined;
    // The dead keep the pose that they fell in.
    if (brain.state !== State.Dead) this.activities.rest(brain.entity);
    this.squads.claim(brain.entity, undefined);
    this.world.touch(brain.entity);
  }

  private sense(brain: ScheduleBrain, keepsWatch: boolean): void {
    const { entity } = brain;
    const schedule = brain.run?.schedule;
    const wanted = brain.archetype.alwaysSensed | (schedule?.interrupts ?? 0);
    const watched = keepsWatch ? SIGHTINGS | (this.senses.enemyOf(entity) ? 0 : Signal.NewEnemy) : 0;
    this.perception.sense(entity, wanted | watched, schedule?.sounds ?? 0);
    this.senses.signals[entity] &= ~ASSESSED_ANEW;
    brain.unassessed = EVERYTHING;
    this.assess(brain, schedule?.interruptWhen.length ? EVERYTHING : wanted);
    this.selection.runReflexes(brain);
    this.flinches.shrugOff(entity);
  }

  private assess(brain: ScheduleBrain, wanted: number): void {
    this.selection.assess(brain, wanted & brain.unassessed);
    brain.unassessed &= ~wanted;
  }

  /** Returns whether it stopped only because it had taken all its steps. */
  private maintain(brain: ScheduleBrain): boolean {
    const first = brain.run;
    if (first?.background.length && !first.updateBackground(this.runner)) this.noteFailure(brain, first);
    for (let steps = 0; steps < MAX_STEPS; steps++) {
      const { run } = brain;
      const cause = run ? this.causeToEnd(brain, run) : "start";
      if (brain.hasEnded || (cause !== undefined && !this.change(brain, cause))) return false;
      if (cause !== undefined || !run) continue;
      const status = this.advance(brain, run);
      if (status === "running" || brain.run !== run) return false;
      if (status === "failed") this.noteFailure(brain, run);
      else if (run.isDone) this.senses.signals[brain.entity] |= Signal.ScheduleDone;
    }
    return true;
  }

  /** Starts or updates the task that is due, and fails it once it has timed out. */
  private advance(brain: ScheduleBrain, run: ScheduleRun): Status {
    const { runner, world } = this;
    const status = run.advance(runner);
    if (status === "done") run.taskBegan = world.tick;
    if (status !== "running" || !run.started || world.tick <= run.deadline) return status;
    const { name, at } = run.tasks[run.index];
    const seconds = Math.round((world.tick - run.taskBegan) * world.dt);
    const message = `gave up on ${name} in ${run.schedule.id}, which had not ended after ${seconds} s`;
    this.flags.raise(brain, "timedOut", at, message);
    return runner.npc.fail("timedOut");
  }

  private noteFailure(brain: ScheduleBrain, { schedule, culprit }: ScheduleRun): void {
    const { eid: entity, failure: reason } = this.runner.npc;
    this.senses.signals[entity] |= Signal.TaskFailed;
    this.world.events.emit(taskFailedEvent, entity, { task: culprit?.name ?? null, reason, schedule: schedule.id });
    // A failure that the schedule has provided for is not counted towards a flag.
    if (culprit && brain.failType === undefined) this.flags.failed(brain, schedule, culprit, reason);
  }

  private causeToEnd(brain: ScheduleBrain, { schedule }: ScheduleRun): Cause | undefined {
    const holding = this.senses.signals[brain.entity] & (schedule.interrupts | ALWAYS_ENDING);
    if (brain.idealState !== brain.state) return `state ${STATES[brain.idealState]}`;
    if (brain.jumpType !== undefined && (holding & ~Signal.ScheduleDone) === 0) return "jump";
    if (holding !== 0) return holding;
    return brain.maySelect ? schedule.interruptWhen.find((test) => this.runner.allHold([test]))?.name : undefined;
  }

  /** Ends the schedule, and starts the next. Returns false if there is none to start in this think. */
  private change(brain: ScheduleBrain, cause: Cause): boolean {
    const { runner, states } = this;
    const { entity, run: old, only } = brain;
    const { failure } = runner.npc;
    const holding = this.senses.signals[entity] & ((old?.schedule.interrupts ?? EVERYTHING) | ALWAYS_ENDING);
    const hasFailed = (holding & Signal.TaskFailed) !== 0;
    const isDone = cause === "jump" || holding === Signal.ScheduleDone;
    if (cause !== "jump") this.flinches.noteReaction(entity);
    old?.stop(runner, hasFailed ? "failed" : isDone ? "finished" : "interrupted");
    if (brain.hasEnded) return false;
    if (old && isDone) this.flags.succeeded(brain, old.schedule);
    if (cause === "jump") return this.start(brain, cause, brain.jumpType as string, undefined);
    if (old && brain.state === State.Dead) {
      brain.restsUntil = NEVER;
      return false;
    }
    this.squads.claim(entity, undefined);
    if (old && only !== undefined) {
      brain.outcome = isDone ? "done" : runner.npc.fail(hasFailed ? failure : "interrupted");
      return false;
    }
    states.reconsider(brain, holding);
    if (hasFailed && !(holding & Signal.Landed) && brain.idealState === brain.state)
      return this.start(brain, cause, brain.failType ?? FAIL, undefined);
    if (!brain.maySelect || !this.enterIdealState(brain)) return false;
    return only === undefined ? this.select(brain, cause) : this.start(brain, cause, only, undefined);
  }

  /** Returns false, and makes a child done, if that is not one of the states that it goes on in. */
  private enterIdealState(brain: ScheduleBrain): boolean {
    this.states.enterIdeal(brain);
    if ((brain.states >> brain.state) & 1) return true;
    brain.outcome = "done";
    return false;
  }

  private select(brain: ScheduleBrain, cause: Cause): boolean {
    this.assess(brain, EVERYTHING);
    for (let restarts = 0; restarts <= MAX_RESTARTS; restarts++) {
      const rule = this.selection.firstRule(brain);
      if (!rule) break;
      if (!rule.again) return this.start(brain, cause, rule.type as string, rule);
      // The rule has changed the situation, for example by dropping a dead enemy.
      this.states.reconsider(brain, 0);
      if (!this.enterIdealState(brain)) return false;
      this.senses.signals[brain.entity] &= ~ASSESSED_ANEW;
      this.selection.assess(brain, EVERYTHING);
    }
    this.reportGap(brain, `no rule of "${brain.archetype.id}" matches in the state ${STATES[brain.state]}`);
    return this.start(brain, cause, FAIL, undefined);
  }

  private start(brain: ScheduleBrain, cause: Cause, type: string, rule: Clause | undefined): boolean {
    const { entity, state, changes } = brain;
    const { events, tick } = this.world;
    this.assess(brain, EVERYTHING);
    let found = this.selection.lookUp(brain, type);
    if (!found) {
      const message = `the type "${type}" leads to no schedule for "${brain.archetype.id}"`;
      if (brain.only !== undefined) {
        brain.outcome = this.runner.npc.fail("noSchedule", message);
        return false;
      }
      this.reportGap(brain, message);
      found = this.selection.lookUp(brain, FAIL);
    }
    brain.maySelect = false;
    if (!found || brain.hasEnded) {
      this.dropSchedule(brain, "interrupted");
      return false;
    }
    const { schedule, overrides } = found;
    const change = { tick, state, sensed: this.senses.signals[entity], cause, type, rule, schedule, overrides };
    this.activities.rest(entity);
    this.senses.signals[entity] = 0;
    brain.cleared |= change.sensed;
    brain.run = new ScheduleRun(schedule, tick);
    brain.failType = schedule.onFail;
    brain.jumpType = undefined;
    if (changes.push(change) > MAX_CHANGES_KEPT) changes.shift();
    events.emit(taskEvent, entity, events.hears(taskEvent) ? describeChange(change) : undefined);
    return true;
  }

  private reportGap({ entity, archetype: { at } }: ScheduleBrain, message: string): void {
    this.world.events.emit(planFailedEvent, entity, { reason: "noSchedule", message });
    this.problems.report({ severity: "warning", at, message, hint: `it uses the type ${FAIL} instead` });
  }

  private reportLoop(brain: ScheduleBrain): void {
    const schedules = [...new Set(brain.changes.map(({ schedule }) => schedule))].sort((a, b) =>
      a.id < b.id ? -1 : 1,
    );
    const message = `has taken all ${MAX_STEPS} steps in each of ${LOOPING_THINKS} thinks, going round ${schedules.map(({ id }) => id).join(", ")}`;
    this.flags.raise(brain, "looping", schedules[0]?.at ?? brain.archetype.at, message);
  }
}
