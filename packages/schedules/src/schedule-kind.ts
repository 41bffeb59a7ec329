import { BrainKind, Brains, NEVER, type Npc, type Status, type StopReason } from "@populace/behavior";
import type { Account, LocatedName, Reference } from "@populace/content";
import { Attention, type Codec, Detail, Life, Vitals } from "@populace/core";
import { SENSED, Senses, Signal, SignalGroup } from "@populace/perception";
import { Motion } from "@populace/steering";
import { Squads } from "@populace/tactics";
import { Activities, ActivitySets } from "./activities.js";
import { progressOf } from "./explaining/progress.js";
import { explainBrain } from "./explaining/why.js";
import { State, type StateName } from "./prototypes.js";
import { ScheduleBrain, ScheduleRun } from "./schedule-brain.js";
import { ScheduleTable } from "./schedule-table.js";
import { ASSESSED_ANEW, Thinking } from "./thinking.js";

const THINK_SECONDS = 0.1;
const LATEST_FIRST_THINK_SECONDS = 0.4;
/** The conditions that each brain of a stack has for itself. */
const PRIVATE = Signal.TaskFailed | Signal.ScheduleDone | ASSESSED_ANEW;
/** The states that an NPC enters by itself. */
export const WAKING = ["Idle", "Alert", "Combat"] as const;

type Fields = { archetype: Reference<unknown>; schedule?: LocatedName; while?: readonly StateName[] };

type Plain = "only" | "states" | "parentHad" | "conditions" | "state" | "idealState" | "failType" | "jumpType";

interface StoredBrain extends Pick<ScheduleBrain, Plain | "cappedThinks" | "refusedUntil"> {
  readonly archetype: string;
  readonly run?: ReturnType<ScheduleRun["save"]>;
}

/** The schedule kind of brain, and the component of the NPCs whose root brain it is. */
export class ScheduleKind extends BrainKind<ScheduleBrain, Fields> {
  readonly savedAs = "schedules";

  private readonly brains = this.writes(Brains);
  private readonly thinking = this.writes(Thinking);
  private readonly senses = this.writes(Senses);
  private readonly squads = this.writes(Squads);
  private readonly activities = this.writes(Activities);
  private readonly activitySets = this.reads(ActivitySets);
  private readonly table = this.reads(ScheduleTable);
  private readonly motion = this.reads(Motion);
  private readonly vitals = this.reads(Vitals);
  private readonly attention = this.reads(Attention);
  private readonly period = this.world.ticks(THINK_SECONDS);

  readonly codec: Codec<ScheduleBrain, StoredBrain> = {
    save(brain, saving): StoredBrain {
      const { only, states, parentHad, conditions, state, idealState, failType, jumpType, cappedThinks } = brain;
      const [archetype, refusedUntil, run] = [brain.archetype.id, brain.refusedUntil.slice(), brain.run?.save(saving)];
      return {
        archetype,
        only,
        states,
        parentHad,
        conditions,
        state,
        idealState,
        failType,
        jumpType,
        cappedThinks,
        refusedUntil,
        run,
      };
    },
    load: ({ archetype, refusedUntil, run, ...plain }, loading, entity) => {
      const brain = new ScheduleBrain(this, entity, this.table.archetypes.need(archetype));
      if (run) {
        brain.run = new ScheduleRun(this.table.schedules.need(run.schedule), run.taskBegan).load(run, loading);
        brain.run.deadline = run.deadline;
      }
      return Object.assign(brain, plain, { refusedUntil: [...refusedUntil] });
    },
  };

  start(npc: Npc, { archetype, schedule, while: kept = WAKING }: Fields, parent: unknown): ScheduleBrain | undefined {
    const { senses, activities, world } = this;
    const { eid: entity } = npc;
    if (!senses.has[entity]) return void npc.fail("noSenses", "give it a Senses component");
    const brain = new ScheduleBrain(this, entity, this.table.archetypes.need(archetype.id));
    brain.only = schedule?.name;
    if (!WAKING.every((name) => kept.includes(name)))
      brain.states = kept.reduce((all, name) => all | (1 << State[name]), 0);
    if (parent) {
      const [activity, pace, slot] = [activities.current[entity], this.motion.pace[entity], this.squads.slot[entity]];
      brain.parentHad = { activity, pace, slot };
    } else {
      // NPCs spawned together take turns to think.
      const first = this.period;
      const spread = Math.max(1, world.ticks(LATEST_FIRST_THINK_SECONDS) - first);
      brain.restsUntil = (world.tick + first + (world.serial[entity] % spread)) | 0;
    }
    senses.driven[entity] = 1;
    activities.add(entity);
    return brain;
  }

  override refit(brain: ScheduleBrain, { archetype }: Fields): void {
    brain.archetype = this.table.archetypes.need(archetype.id);
  }

  update(brain: ScheduleBrain): Status {
    const { entity } = brain;
    const { signals } = this.senses;
    brain.restsUntil = this.world.tick + this.period;
    if (!brain.parent) return this.thinking.think(brain, false);
    const parents = signals[entity] & PRIVATE;
    signals[entity] = (signals[entity] & ~PRIVATE) | brain.conditions;
    const status = this.thinking.think(brain, !isUnderSchedules(brain));
    if (!this.world.resolve(brain.owner)) return status;
    brain.conditions = signals[entity] & PRIVATE;
    // A new schedule clears the conditions, but what was sensed is still so, and the parent may need it.
    signals[entity] = (signals[entity] & ~PRIVATE) | parents | (brain.cleared & SENSED);
    if (!brain.hasEnded) this.returnSlot(brain);
    return status;
  }

  /** The dead go on thinking, to run the schedule that they die by. */
  override updateHalted(brain: ScheduleBrain): void {
    const { brains } = this;
    const { entity } = brain;
    if (this.vitals.life[entity] === Life.Dead) {
      if (brain.idealState !== State.Dead) brains.wake(brain);
      brain.idealState = State.Dead;
      brains.update(brain);
      return;
    }
    if (brain.run) brains.stop(brain, "interrupted", "it cannot think");
    // A sleeper is woken by a hit, and must still feel it then.
    if (this.attention.detail[entity] !== Detail.Asleep) this.senses.signals[entity] &= ~SignalGroup.Damage;
  }

  override isHeld({ idealState }: ScheduleBrain): boolean {
    return idealState === State.Prone;
  }

  stop(brain: ScheduleBrain, reason: StopReason): void {
    this.thinking.dropSchedule(brain, reason);
    // It would otherwise die all over again.
    if (brain.state === State.Dead) brain.restsUntil = NEVER;
  }

  override release(brain: ScheduleBrain): void {
    const { activities } = this;
    const { entity, parentHad } = brain;
    const isNested = isUnderSchedules(brain);
    this.returnSlot(brain);
    this.senses.driven[entity] = +isNested;
    // An NPC that is being removed may have lost this component already.
    if (activities.has[entity] === 0) return;
    if (parentHad?.activity) activities.begin(entity, { name: parentHad.activity, speed: parentHad.pace });
    else if (!isNested && !this.activitySets.has[entity]) activities.remove(entity);
  }

  rebind(brain: ScheduleBrain): boolean {
    const { run } = brain;
    const archetype = this.table.archetypes.get(brain.archetype.id);
    const schedule = run && this.table.schedules.get(run.schedule.id);
    if (!archetype) return false;
    const hasChanged =
      archetype.fingerprint() !== brain.archetype.fingerprint() ||
      schedule?.fingerprint() !== run?.schedule.fingerprint();
    if (hasChanged) this.brains.stop(brain, "interrupted", "reloaded");
    else if (run && schedule) Object.assign(run, { schedule, tasks: schedule.tasks });
    brain.archetype = archetype;
    return true;
  }

  explain(brain: ScheduleBrain, hindrance: string | undefined): Account {
    return explainBrain(this.world, brain, hindrance);
  }

  override describe(brain: ScheduleBrain): object {
    return progressOf(this.world, brain);
  }

  override label({ archetype, run }: ScheduleBrain): string {
    if (!run) return `archetype ${archetype.id} > selecting`;
    return `schedule ${run.schedule.id} of ${archetype.id} > ${run.tasks[run.index]?.name ?? "done"}`;
  }

  task({ run }: ScheduleBrain): string | undefined {
    return run?.schedule.id;
  }

  /** An NPC has at most one squad slot, so it holds the parent's only while the child wants none. */
  private returnSlot({ entity, parentHad }: ScheduleBrain): void {
    const { squads } = this;
    const slot = parentHad?.slot;
    if (slot && squads.slot[entity] === undefined && squads.isFree(entity, slot)) squads.claim(entity, slot);
  }
}

function isUnderSchedules(brain: ScheduleBrain): boolean {
  for (let above = brain.parent; above; above = above.parent) if (above instanceof ScheduleBrain) return true;
  return false;
}
