import {
  type Condition,
  type Course,
  compileConditions,
  compileOperator,
  courseOf,
  type Operator,
  type Task,
} from "@populace/behavior";
import type { Content, Location, Prototype, Tagged } from "@populace/content";
import { Registry } from "@populace/core";
import { SIGHTINGS, Signal } from "@populace/perception";
import {
  type ActivityFields,
  type ArchetypeFields,
  ASSESSED,
  archetypeKind,
  type ClauseFields,
  lineageOf,
  type ScheduleFields,
  State,
  scheduleKind,
} from "./prototypes.js";

export interface Schedule extends Course {
  readonly id: string;
  readonly tasks: readonly Task[];
  readonly interrupts: number;
  readonly interruptWhen: readonly Condition[];
  readonly sounds: number;
  readonly onFail: string | undefined;
  readonly timeout: number;
  fingerprint(): string;
}

/** A rule, an override, a reflex or an assessment. */
export interface Clause extends Pick<ClauseFields, "at" | "has" | "lacks" | "chance"> {
  /** Its id, or its number in its list. */
  readonly name: string;
  /** The archetype that it is written in. */
  readonly layer: string;
  /** A bit for each state. */
  readonly states: number;
  /** Some bit of each must hold. */
  readonly needs: readonly number[];
  readonly forbids: number;
  readonly when: readonly Condition[];
  readonly slot: string | undefined;
  readonly tasks: readonly Task[];
  readonly type: string | undefined;
  readonly schedule: Schedule | undefined;
  readonly defer: boolean;
  readonly again: boolean;
  readonly retry: number;
}

export interface Activity {
  readonly name: string;
  readonly seconds: number;
  readonly speed: number | undefined;
  readonly turnSpeed: number | undefined;
  /** In order of time. */
  readonly events: readonly { readonly at: number; readonly task: Task }[];
  readonly instead: readonly { readonly when: readonly Condition[]; readonly activity: string }[];
}

/** An archetype, with all that it inherits. */
export interface Archetype {
  readonly id: string;
  readonly at: Location;
  /** The rules of each layer, its own first. */
  readonly layers: readonly (readonly Clause[])[];
  readonly overrides: ReadonlyMap<string, readonly Clause[]>;
  /** The signal holds if any of its clauses does. `number` is its place in `ASSESSED`. */
  readonly assessments: readonly {
    readonly signal: number;
    readonly number: number;
    readonly clauses: readonly Clause[];
  }[];
  readonly reflexes: readonly Clause[];
  readonly activities: ReadonlyMap<string, Activity>;
  /** The sightings that its rules test, and all conditions that its reflexes test. These are sensed whatever the schedule. */
  readonly alwaysSensed: number;
  fingerprint(): string;
}

const union = (masks: readonly number[]): number => masks.reduce((all, mask) => all | mask, 0);

/** The schedule that a type led to. */
export interface Lookup {
  readonly schedule: Schedule;
  /** Each override that matched, in order. The last type needed none if it is the schedule's id. */
  readonly overrides: readonly Clause[];
}

/** A world's schedules and archetypes. */
export class ScheduleTable {
  private compiled!: () => CompiledSchedules;

  get schedules(): Registry<Schedule> {
    return this.compiled().schedules;
  }

  get archetypes(): Registry<Archetype> {
    return this.compiled().archetypes;
  }

  load(content: Content): void {
    this.compiled = content.whenNeeded(() => new CompiledSchedules(content));
  }
}

class CompiledSchedules {
  readonly schedules = new Registry<Schedule>("schedule");
  readonly archetypes = new Registry<Archetype>("archetype");

  constructor(content: Content) {
    for (const source of content.all(scheduleKind)) this.schedules.set(source.id, compileSchedule(source, content));
    for (const source of content.all(archetypeKind))
      this.archetypes.set(source.id, this.compileArchetype(source, content));
  }

  private compileArchetype(source: Prototype<ArchetypeFields>, content: Content): Archetype {
    const lineage = lineageOf(source);
    const clauses = (layer: string, written: readonly ClauseFields[]): Clause[] =>
      written.map((fields, index) => this.compileClause(fields, layer, index));
    const overrides = new Map<string, Clause[]>();
    for (const { id, types } of lineage) {
      for (const [type, written] of Object.entries(types))
        overrides.set(type, [...(overrides.get(type) ?? []), ...clauses(id, written)]);
    }
    const assessments = ASSESSED.flatMap((name, number) => {
      const owner = lineage.find(({ conditions }) => conditions[name]);
      return owner ? { signal: Signal[name], number, clauses: clauses(owner.id, owner.conditions[name] ?? []) } : [];
    });
    const layers = lineage.map(({ id, rules }) => clauses(id, rules));
    const reflexes = lineage.flatMap(({ id, reflexes: written }) => clauses(id, written));
    const askedBy = (some: readonly Clause[]): number =>
      union(some.flatMap(({ needs, forbids }) => [...needs, forbids]));
    const others = [
      ...layers.flat(),
      ...[...overrides.values()].flat(),
      ...assessments.flatMap((each) => each.clauses),
    ];
    const activities = lineage.toReversed().flatMap((layer) => Object.entries(layer.activities));
    return {
      id: source.id,
      at: source.at,
      layers,
      overrides,
      assessments,
      reflexes,
      activities: new Map(activities.map(([name, fields]) => [name, compileActivity(name, fields)])),
      alwaysSensed: ((askedBy(others) & SIGHTINGS) | askedBy(reflexes)) & ~Signal.NewEnemy,
      fingerprint: () => content.fingerprint(archetypeKind.type, source.id),
    };
  }

  private compileClause(fields: ClauseFields, layer: string, index: number): Clause {
    return {
      name: fields.id ?? `${index + 1}`,
      layer,
      at: fields.at,
      states: union(fields.state.map((name) => 1 << State[name])),
      needs: fields.if,
      forbids: union(fields.unless),
      has: fields.has,
      lacks: fields.lacks,
      when: compileConditions(fields.when),
      chance: fields.chance,
      slot: fields.slot?.name,
      tasks: (fields.do ?? []).map(compileOperator),
      type: fields.type?.name,
      schedule: fields.schedule && this.schedules.get(fields.schedule.id),
      defer: fields.defer ?? false,
      again: fields.again ?? false,
      retry: fields.retry ?? 0,
    };
  }
}

/** A schedule ends its activity itself, so the task that set the activity need not stay in the background to do so. */
function compileStep(operator: Tagged<Operator>): Task {
  const task = compileOperator(operator);
  return task.name === "SetActivityOperator" ? { ...task, background: false } : task;
}

function compileSchedule(source: Prototype<ScheduleFields>, content: Content): Schedule {
  const { id, at, sounds, timeout } = source;
  return {
    id,
    ...courseOf(id, at),
    tasks: source.tasks.map(compileStep),
    interrupts: union(source.interrupts),
    interruptWhen: compileConditions(source.interruptWhen),
    sounds,
    onFail: source.onFail?.name,
    timeout,
    fingerprint: () => content.fingerprint(scheduleKind.type, id),
  };
}

function compileActivity(name: string, { seconds, speed, turnSpeed, ...fields }: ActivityFields): Activity {
  const events = fields.events
    .map(({ at, do: tag }) => ({ at, task: compileOperator(tag) }))
    .sort((a, b) => a.at - b.at);
  const instead = fields.instead.map(({ when, activity }) => ({
    when: compileConditions(when),
    activity: activity.name,
  }));
  return { name, seconds, speed, turnSpeed, events, instead };
}
