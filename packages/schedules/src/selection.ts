import { perform, TaskRunner } from "@populace/behavior";
import type { Entity, World } from "@populace/core";
import { Senses } from "@populace/perception";
import { Squads } from "@populace/tactics";
import type { ScheduleBrains } from "./brains.js";
import { State } from "./prototypes.js";
import { type Archetype, type Clause, type Lookup, ScheduleTable } from "./schedule-table.js";

const MOST_RESTARTS = 4;
const MOST_REDIRECTS = 10;

/** The layers of rules that apply in a state. The dead, and those in a script, go by the base layer alone. */
export function layersIn({ layers }: Archetype, state: number): Archetype["layers"] {
  return state === State.Dead || state === State.Script ? layers.slice(-1) : layers;
}

/** Tests rules, overrides, reflexes and assessments for the NPC in focus. */
export class Selection {
  private readonly runner: TaskRunner;
  private readonly senses: Senses;
  private readonly squads: Squads;
  private readonly scheduleTable: ScheduleTable;

  constructor(
    private readonly world: World,
    private readonly brains: ScheduleBrains,
  ) {
    this.runner = world.use(TaskRunner);
    this.senses = world.use(Senses);
    this.squads = world.use(Squads);
    this.scheduleTable = world.use(ScheduleTable);
  }

  /** Works out those of the archetype's own conditions that are in `wanted`. */
  assess(entity: Entity, { assessments }: Archetype, wanted: number): void {
    const { signals } = this.senses;
    for (let i = 0; i < assessments.length; i++) {
      const { signal, clauses, number } = assessments[i];
      if ((wanted & signal) === 0) continue;
      const refusedUntil = this.brains.refusedUntil[number];
      if (this.world.tick < refusedUntil[entity]) continue;
      for (let next = 0; next < clauses.length && (signals[entity] & signal) === 0; next++) {
        const clause = clauses[next];
        if (!this.fitsSituation(entity, clause)) continue;
        if (this.passes(clause)) signals[entity] |= signal;
        else if (clause.retry > 0) refusedUntil[entity] = this.world.tick + this.world.ticks(clause.retry);
      }
    }
  }

  react(entity: Entity, { reflexes }: Archetype): void {
    for (let i = 0; i < reflexes.length; i++) this.apply(entity, reflexes[i]);
  }

  /** The first rule that matches and names a type. `settle` is called before each new start, and may call it off. */
  select(entity: Entity, archetype: Archetype, settle: (entity: Entity) => boolean): Clause | undefined {
    for (let restarts = 0; restarts <= MOST_RESTARTS; restarts++) {
      const rule = this.firstMatch(entity, archetype);
      if (!rule?.again) return rule;
      if (!settle(entity)) break;
    }
    return undefined;
  }

  /** Undefined if the type leads to no schedule, or round in a circle. */
  lookUp(entity: Entity, { overrides }: Archetype, asked: string): Lookup | undefined {
    const matched: Clause[] = [];
    for (let type = asked; matched.length <= MOST_REDIRECTS; ) {
      const override = overrides.get(type)?.find((clause) => this.apply(entity, clause));
      if (override) matched.push(override);
      if (override?.type === undefined) {
        const schedule = override?.schedule ?? this.scheduleTable.schedules.get(type);
        return schedule && { schedule, overrides: matched };
      }
      type = override.type;
    }
    return undefined;
  }

  private firstMatch(entity: Entity, archetype: Archetype): Clause | undefined {
    for (const rules of layersIn(archetype, this.brains.state[entity])) {
      for (const rule of rules) {
        if (!this.apply(entity, rule)) continue;
        if (rule.defer) break;
        if (rule.again || rule.type !== undefined) return rule;
      }
    }
    return undefined;
  }

  /** If it matches, takes its slot and runs its tasks. */
  private apply(entity: Entity, clause: Clause): boolean {
    const { slot, tasks } = clause;
    if (!this.fitsSituation(entity, clause) || !this.passes(clause)) return false;
    if (slot !== undefined) {
      if (!this.squads.isFree(entity, slot)) return false;
      this.squads.claim(entity, slot);
    }
    for (let i = 0; i < tasks.length; i++) perform(this.runner, tasks[i]);
    return true;
  }

  private fitsSituation(entity: Entity, { states, needs, forbids, has, lacks }: Clause): boolean {
    const signals = this.senses.signals[entity];
    const { blackboard } = this.runner.npc;
    if (((states >> this.brains.state[entity]) & 1) === 0 || signals & forbids) return false;
    for (let i = 0; i < needs.length; i++) if ((signals & needs[i]) === 0) return false;
    for (let i = 0; i < has.length; i++) if (!blackboard.isSet(has[i])) return false;
    for (let i = 0; i < lacks.length; i++) if (blackboard.isSet(lacks[i])) return false;
    return true;
  }

  private passes({ when, chance }: Clause): boolean {
    return this.runner.allHold(when) && (chance === 1 || this.runner.npc.random() < chance);
  }
}
