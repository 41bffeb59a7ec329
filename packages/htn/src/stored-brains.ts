// A task is stored as its place along a root compound and a traversal record, so saves do not depend on compiled content.
import {
  type BatchCodec,
  Blackboards,
  type BrainBatch,
  type BrainKind,
  loadValue,
  type StoredValue,
  saveValue,
  type Value,
} from "@populace/behavior";
import type { Key } from "@populace/content";
import type { Loading, Saving } from "@populace/core";
import { TICKETS } from "@populace/navigation";
import { type Choice, Decomposition } from "./decomposition.js";
import { type Compound, Domain } from "./domain.js";
import { HtnBrain } from "./htn-brain.js";
import { Outlines, outlineOf, recordOf } from "./outline.js";
import { EFFECT_ENTRIES, Plan } from "./plan.js";
import type { Planner } from "./planner.js";

interface StoredEffect {
  /** The number of the task whose effect it is. */
  readonly step: number;
  readonly key: string;
  /** Null removes the key. */
  readonly value: StoredValue | null;
}

interface StoredPlan extends Pick<Plan, "step" | "serviceIn"> {
  readonly branches: readonly number[];
  readonly started: boolean;
  /** Task numbers. The first `busy` are still being updated. */
  readonly background?: readonly number[];
  readonly busy?: number;
  /** Those that are yet to be applied. */
  readonly effects?: readonly StoredEffect[];
}

interface StoredSearch extends Pick<Decomposition, "at" | "next" | "tied" | "work" | "mostWork"> {
  readonly choices: readonly (Omit<Choice, "compound"> & { readonly compound: string })[];
  readonly tasks: number;
  readonly effects: readonly StoredEffect[];
  readonly request?: number;
}

type Plain = "cooldown" | "constantlyReplan" | "mostTasks" | "repeat" | "adoptedAt" | "nextPlanAt" | "failure";
type StoredBrain = Pick<HtnBrain, Plain> & { root: string; plan?: StoredPlan; search?: StoredSearch };

/** Where each field of a brain and its plan lies in a row of `HtnBatch`. */
const enum Copied {
  Cooldown,
  ConstantlyReplan,
  MostTasks,
  Repeat,
  AdoptedAt,
  NextPlanAt,
  Step,
  Started,
  ServiceIn,
  Busy,
  /** Its plan's effects lie from the first of these up to the second. */
  FirstEffect,
  EffectsEnd,
  Length,
}

class HtnBatch implements BrainBatch<HtnBrain> {
  private count = 0;
  private readonly numbers: Float64Array;
  /** These three are by row. A brain with no plan has no branches, and most have none of the `extras`. */
  private readonly roots: string[];
  private readonly branches: (readonly number[] | undefined)[];
  private readonly extras: (Pick<StoredBrain, "failure" | "search"> & Pick<StoredPlan, "background">)[];
  /** The fields of a `StoredEffect`, for each in turn. */
  private readonly effects: unknown[] = [];
  private readonly keys: Blackboards["keys"];

  constructor(
    private readonly planner: Planner,
    count: number,
    private readonly saving: Saving,
  ) {
    this.numbers = new Float64Array(count * Copied.Length);
    [this.roots, this.branches, this.extras] = [new Array(count), new Array(count), new Array(count)];
    this.keys = saving.world.use(Blackboards).keys;
  }

  add(brain: HtnBrain): void {
    const { numbers, saving } = this;
    const { plan, search, failure } = brain;
    const row = this.count++;
    const at = row * Copied.Length;
    numbers[at + Copied.Cooldown] = brain.cooldown;
    numbers[at + Copied.ConstantlyReplan] = +brain.constantlyReplan;
    numbers[at + Copied.MostTasks] = brain.mostTasks;
    numbers[at + Copied.Repeat] = +brain.repeat;
    numbers[at + Copied.AdoptedAt] = brain.adoptedAt;
    numbers[at + Copied.NextPlanAt] = this.planner.nextPlanOf(brain);
    this.roots[row] = brain.root.id;
    if (plan) this.addPlan(plan, row);
    if (!search && !plan?.background && failure === undefined) return;
    const background = plan && backgroundOf(plan);
    this.extras[row] = { failure, search: search && saveSearch(search, saving), background };
  }

  at(row: number): StoredBrain {
    const { numbers } = this;
    const at = row * Copied.Length;
    return {
      root: this.roots[row],
      cooldown: numbers[at + Copied.Cooldown],
      constantlyReplan: numbers[at + Copied.ConstantlyReplan] === 1,
      mostTasks: numbers[at + Copied.MostTasks],
      repeat: numbers[at + Copied.Repeat] === 1,
      adoptedAt: numbers[at + Copied.AdoptedAt],
      nextPlanAt: numbers[at + Copied.NextPlanAt],
      failure: this.extras[row]?.failure,
      plan: this.planAt(row),
      search: this.extras[row]?.search,
    };
  }

  private addPlan(plan: Plan, row: number): void {
    const { numbers, effects } = this;
    const at = row * Copied.Length;
    this.branches[row] = plan.outline.record;
    numbers[at + Copied.Step] = plan.step;
    numbers[at + Copied.Started] = +(plan.running !== undefined);
    numbers[at + Copied.ServiceIn] = plan.serviceIn;
    numbers[at + Copied.Busy] = plan.busy;
    numbers[at + Copied.FirstEffect] = effects.length;
    for (let entry = plan.nextEffect; entry < plan.effectsEnd; entry += EFFECT_ENTRIES) {
      const value = plan.effects[entry + 2];
      const key = this.keys.name(plan.effects[entry + 1] as Key);
      effects.push(plan.effects[entry], key, value === undefined ? null : saveValue(value, this.saving));
    }
    numbers[at + Copied.EffectsEnd] = effects.length;
  }

  private planAt(row: number): StoredPlan | undefined {
    const { numbers, effects } = this;
    const at = row * Copied.Length;
    const branches = this.branches[row];
    if (!branches) return undefined;
    const end = numbers[at + Copied.EffectsEnd];
    let pending: StoredEffect[] | undefined;
    for (let entry = numbers[at + Copied.FirstEffect]; entry < end; entry += EFFECT_ENTRIES) {
      const effect = { step: effects[entry], key: effects[entry + 1], value: effects[entry + 2] } as StoredEffect;
      if (pending) pending.push(effect);
      else pending = [effect];
    }
    return {
      branches,
      step: numbers[at + Copied.Step],
      started: numbers[at + Copied.Started] === 1,
      serviceIn: numbers[at + Copied.ServiceIn],
      background: this.extras[row]?.background,
      busy: numbers[at + Copied.Busy] || undefined,
      effects: pending,
    };
  }
}

function backgroundOf({ background, outline }: Plan): number[] | undefined {
  return background?.map((task) => outline.tasks.indexOf(task));
}

export function brainCodec(kind: BrainKind, planner: Planner): BatchCodec<HtnBrain, StoredBrain> {
  return {
    batch: (count, saving) => new HtnBatch(planner, count, saving),
    load({ root, plan, search, ...plain }, loading, entity) {
      const brain = new HtnBrain(kind, entity, loading.world.use(Domain).need(root));
      brain.plan = plan && loadPlan(plan, brain.root, loading);
      brain.search = search && loadSearch(search, brain.root, loading);
      return Object.assign(brain, plain);
    },
  };
}

function saveEffect(step: number, key: Key, value: Value | undefined, saving: Saving): StoredEffect {
  const { keys } = saving.world.use(Blackboards);
  return { step, key: keys.name(key), value: value === undefined ? null : saveValue(value, saving) };
}

function loadEffect({ step, key, value }: StoredEffect, loading: Loading): [number, Key, Value | undefined] {
  return [step, loading.world.use(Blackboards).keys.slot(key), value === null ? undefined : loadValue(value, loading)];
}

function loadPlan(stored: StoredPlan, root: Compound, loading: Loading): Plan {
  const { step, serviceIn, busy = 0 } = stored;
  const outline = loading.world.use(Outlines).along(root, stored.branches);
  const plan = new Plan(outline);
  for (const effect of stored.effects ?? []) plan.addEffect(...loadEffect(effect, loading));
  plan.running = stored.started ? outline.tasks[step] : undefined;
  plan.background = stored.background?.map((index) => outline.tasks[index]);
  return Object.assign(plan, { step, serviceIn, busy });
}

function saveSearch(search: Decomposition, saving: Saving): StoredSearch {
  const { effects: log, effectEnds, at, next, tied, work, mostWork, ticket } = search;
  let step = 0;
  const choices = search.choices
    .slice(0, search.choiceCount)
    .map((choice) => ({ ...choice, compound: choice.compound.id }));
  const effects = log.keys.slice(0, log.length).map((key, effect) => {
    while (effectEnds[step] <= effect) step++;
    return saveEffect(step, key, log.values[effect], saving);
  });
  const request = ticket && saving.refer(TICKETS, ticket);
  return { choices, tasks: search.taskCount, effects, at, next, tied, work, mostWork, request };
}

function loadSearch(stored: StoredSearch, root: Compound, loading: Loading): Decomposition {
  const { choices, tasks, effects, request, ...plain } = stored;
  const search = Object.assign(new Decomposition(), plain, { choiceCount: choices.length, taskCount: tasks });
  for (const choice of choices)
    search.choices.push({ ...choice, compound: loading.world.use(Domain).need(choice.compound) });
  for (const [step, task] of outlineOf(root, recordOf(search)).tasks.slice(0, tasks).entries()) {
    while (effects[search.effects.length]?.step === step) {
      const [, key, value] = loadEffect(effects[search.effects.length], loading);
      search.effects.push(key, value, undefined);
    }
    search.tasks.push(task);
    search.effectEnds.push(search.effects.length);
  }
  search.ticket = request === undefined ? undefined : loading.lookUp(TICKETS, request);
  return search;
}
