import { Blackboards, loadValue, type StoredValue, saveValue, type Value } from "@populace/behavior";
import type { Key } from "@populace/content";
import type { Codec, Entity, Loading, Saving } from "@populace/core";
import { TICKETS } from "@populace/navigation";
import { Decomposition } from "./decomposition.js";
import { type Compound, Domain } from "./domain.js";
import { Outlines, tasksAlong } from "./outline.js";
import { EFFECT_ENTRIES, Plan } from "./plan.js";

// A task is stored as its place in what a root and a record stand for, so nothing here depends on how content is compiled.

interface StoredEffect {
  /** The number of the task whose effect it is. */
  readonly step: number;
  readonly key: string;
  /** Null removes the key. */
  readonly value: StoredValue | null;
}

function saveEffect(step: number, key: Key, value: Value | undefined, saving: Saving): StoredEffect {
  return {
    step,
    key: saving.world.use(Blackboards).keys.name(key),
    value: value === undefined ? null : saveValue(value, saving),
  };
}

function loadEffect({ step, key, value }: StoredEffect, loading: Loading): [number, Key, Value | undefined] {
  return [step, loading.world.use(Blackboards).keys.slot(key), value === null ? undefined : loadValue(value, loading)];
}

export const rootCodec: Codec<Compound, string> = {
  save: ({ id }) => id,
  load: (id, { world }) => world.use(Domain).need(id),
};

interface StoredPlan {
  readonly branches: readonly number[];
  readonly step: number;
  readonly started: boolean;
  readonly serviceIn: number;
  /** Steps. The first `busy` are still being updated. */
  readonly background?: readonly number[];
  readonly busy?: number;
  /** Those that are yet to be applied. */
  readonly effects?: readonly StoredEffect[];
}

export function planCodec(rootOf: (entity: Entity) => Compound): Codec<Plan, StoredPlan> {
  return {
    save({ outline, step, running, serviceIn, background, busy, effects, nextEffect }, saving): StoredPlan {
      let pending: StoredEffect[] | undefined;
      for (let at = nextEffect; at < effects.length; at += EFFECT_ENTRIES) {
        pending ??= [];
        pending.push(saveEffect(effects[at] as number, effects[at + 1] as Key, effects[at + 2], saving));
      }
      return {
        branches: outline.record,
        step,
        started: running !== undefined,
        serviceIn,
        background: background?.map((task) => outline.tasks.indexOf(task)),
        busy: busy || undefined,
        effects: pending,
      };
    },
    load({ branches, step, started, serviceIn, background, busy = 0, effects = [] }, loading, entity) {
      const outline = loading.world.use(Outlines).along(rootOf(entity), branches);
      const plan = new Plan(
        outline,
        effects.flatMap((effect) => loadEffect(effect, loading)),
      );
      plan.step = step;
      plan.running = started ? outline.tasks[step] : undefined;
      plan.serviceIn = serviceIn;
      plan.background = background?.map((index) => outline.tasks[index]);
      plan.busy = busy;
      return plan;
    },
  };
}

interface StoredSearch {
  /** The compounds opened so far, oldest first, each with what to go back to when it fails. */
  readonly choices: readonly (Omit<Decomposition["choices"][number], "compound"> & { readonly compound: string })[];
  readonly tasks: number;
  readonly effects: readonly StoredEffect[];
  readonly at: number;
  readonly next: number;
  readonly tied: number;
  readonly work: number;
  readonly mostWork: number;
  readonly request?: number;
}

export const searchCodec: Codec<Decomposition, StoredSearch> = {
  save(
    { choices, choiceCount, taskCount, effects, effectEnds, at, next, tied, work, mostWork, ticket },
    saving,
  ): StoredSearch {
    let step = 0;
    return {
      choices: choices
        .slice(0, choiceCount)
        .map(({ compound, branch, parent, resume, depth, taskCount, effectCount }) => ({
          compound: compound.id,
          branch,
          parent,
          resume,
          depth,
          taskCount,
          effectCount,
        })),
      tasks: taskCount,
      effects: effects.keys.slice(0, effects.length).map((key, effect) => {
        while (effectEnds[step] <= effect) step++;
        return saveEffect(step, key, effects.values[effect], saving);
      }),
      at,
      next,
      tied,
      work,
      mostWork,
      request: ticket && saving.refer(TICKETS, ticket),
    };
  },
  load({ choices, tasks, effects, at, next, tied, work, mostWork, request }, loading) {
    const domain = loading.world.use(Domain);
    const search = Object.assign(new Decomposition(), {
      choiceCount: choices.length,
      taskCount: tasks,
      at,
      next,
      tied,
      work,
      mostWork,
    });
    for (const choice of choices) search.choices.push({ ...choice, compound: domain.need(choice.compound) });
    for (const task of tasksAlong(
      search.choices[0].compound,
      choices.map(({ branch }) => branch),
      tasks,
    ))
      search.tasks.push(task);
    for (let step = 0, effect = 0; step < tasks; step++) {
      for (; effects[effect]?.step === step; effect++) {
        const [, key, value] = loadEffect(effects[effect], loading);
        search.effects.push(key, value, undefined);
      }
      search.effectEnds.push(effect);
    }
    search.ticket = request === undefined ? undefined : loading.lookUp(TICKETS, request);
    return search;
  },
};
