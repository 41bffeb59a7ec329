// A task is stored as its place along a root compound and a traversal record, so saves do not depend on compiled content.
import { Blackboards, type BrainKind, loadValue, type StoredValue, saveValue, type Value } from "@populace/behavior";
import type { Key } from "@populace/content";
import type { Codec, Loading, Saving } from "@populace/core";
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

export function brainCodec(kind: BrainKind, planner: Planner): Codec<HtnBrain, StoredBrain> {
  return {
    save(brain, saving): StoredBrain {
      const { cooldown, constantlyReplan, mostTasks, repeat, adoptedAt, failure } = brain;
      const nextPlanAt = planner.nextPlanOf(brain);
      const root = brain.root.id;
      const plan = brain.plan && savePlan(brain.plan, saving);
      const search = brain.search && saveSearch(brain.search, saving);
      return { root, cooldown, constantlyReplan, mostTasks, repeat, adoptedAt, nextPlanAt, failure, plan, search };
    },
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

function savePlan(plan: Plan, saving: Saving): StoredPlan {
  const { outline, step, serviceIn, effects } = plan;
  let pending: StoredEffect[] | undefined;
  for (let at = plan.nextEffect; at < plan.effectsEnd; at += EFFECT_ENTRIES) {
    pending ??= [];
    pending.push(saveEffect(effects[at] as number, effects[at + 1] as Key, effects[at + 2], saving));
  }
  return {
    branches: outline.record,
    step,
    started: plan.running !== undefined,
    serviceIn,
    background: plan.background?.map((task) => outline.tasks.indexOf(task)),
    busy: plan.busy || undefined,
    effects: pending,
  };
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
