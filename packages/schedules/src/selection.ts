import { perform, TaskRunner } from "@populace/behavior";
import { Store } from "@populace/core";
import { Senses } from "@populace/perception";
import { Squads } from "@populace/tactics";
import { State } from "./prototypes.js";
import type { ScheduleBrain } from "./schedule-brain.js";
import { type Archetype, type Clause, type Lookup, ScheduleTable } from "./schedule-table.js";

const MAX_REDIRECTS = 10;

/** The layers of rules that apply in a brain's state. The dead, and those in a script, go by the base layer alone. */
export function layersOf({ archetype: { layers }, state }: ScheduleBrain): Archetype["layers"] {
  return state === State.Dead || state === State.Script ? layers.slice(-1) : layers;
}

/** Tests rules, overrides, reflexes and assessments for the brain in focus. */
export class Selection extends Store {
  private readonly runner = this.writes(TaskRunner);
  private readonly senses = this.writes(Senses);
  private readonly squads = this.writes(Squads);
  private readonly table = this.reads(ScheduleTable);

  /** Tests those of the archetype's own conditions that are in the mask `wanted`. */
  assess(brain: ScheduleBrain, wanted: number): void {
    const { entity, refusedUntil, archetype } = brain;
    const { signals } = this.senses;
    for (let i = 0; i < archetype.assessments.length; i++) {
      const { signal, clauses, number } = archetype.assessments[i];
      if ((wanted & signal) === 0 || this.world.tick < refusedUntil[number]) continue;
      for (let next = 0; next < clauses.length && (signals[entity] & signal) === 0; next++) {
        const clause = clauses[next];
        if (!this.fitsSituation(brain, clause)) continue;
        if (this.passes(clause)) signals[entity] |= signal;
        else if (clause.retry > 0) refusedUntil[number] = this.world.tick + this.world.ticks(clause.retry);
      }
    }
  }

  runReflexes(brain: ScheduleBrain): void {
    const { reflexes } = brain.archetype;
    for (let i = 0; i < reflexes.length; i++) this.apply(brain, reflexes[i]);
  }

  /** The first rule that matches, and that names a type or starts the selection over. */
  firstRule(brain: ScheduleBrain): Clause | undefined {
    for (const rules of layersOf(brain)) {
      for (const rule of rules) {
        if (!this.apply(brain, rule)) continue;
        if (rule.defer) break;
        if (rule.again || rule.type !== undefined) return rule;
      }
    }
    return undefined;
  }

  /** Undefined if the type leads to no schedule, or round in a circle. */
  lookUp(brain: ScheduleBrain, asked: string): Lookup | undefined {
    const matched: Clause[] = [];
    for (let type = asked; matched.length <= MAX_REDIRECTS; ) {
      const override = brain.archetype.overrides.get(type)?.find((clause) => this.apply(brain, clause));
      if (override) matched.push(override);
      if (override?.type === undefined) {
        const schedule = override?.schedule ?? this.table.schedules.get(type);
        return schedule && { schedule, overrides: matched };
      }
      type = override.type;
    }
    return undefined;
  }

  /** If the clause matches, takes its slot and runs its tasks. */
  private apply(brain: ScheduleBrain, clause: Clause): boolean {
    const { slot, tasks } = clause;
    if (!this.fitsSituation(brain, clause) || !this.passes(clause)) return false;
    if (slot !== undefined) {
      if (!this.squads.isFree(brain.entity, slot)) return false;
      this.squads.claim(brain.entity, slot);
    }
    for (let i = 0; i < tasks.length; i++) perform(this.runner, tasks[i]);
    return true;
  }

  private fitsSituation({ entity, state }: ScheduleBrain, { states, needs, forbids, has, lacks }: Clause): boolean {
    const signals = this.senses.signals[entity];
    const { blackboard } = this.runner.npc;
    if (((states >> state) & 1) === 0 || signals & forbids) return false;
    for (let i = 0; i < needs.length; i++) if ((signals & needs[i]) === 0) return false;
    for (let i = 0; i < has.length; i++) if (!blackboard.isSet(has[i])) return false;
    for (let i = 0; i < lacks.length; i++) if (blackboard.isSet(lacks[i])) return false;
    return true;
  }

  private passes({ when, chance }: Clause): boolean {
    return this.runner.allHold(when) && (chance === 1 || this.runner.npc.random() < chance);
  }
}
