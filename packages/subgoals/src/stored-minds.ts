import { Blackboards, loadValue, type StoredValue, saveValue, type Value } from "@populace/behavior";
import type { Codec, Loading, Saving } from "@populace/core";
import { TICKETS } from "@populace/navigation";
import { ActionTable, type Binding } from "./action-table.js";
import { type Bar, type Errand, Mind, Pursuit, Request, type RequestKind, Run, Step } from "./mind.js";
import { RequestQueue } from "./request-queue.js";
import { Stacks } from "./stacks.js";

// Content is stored by its ids, and keys by their names, so nothing here depends on how either is compiled.

/** Pairs of a key's name and its value. */
type StoredBindings = readonly (readonly [string, StoredValue | null])[];

interface StoredStep
  extends Pick<
    Step,
    "id" | "startedAt" | "runs" | "failures" | "lastChoice" | "repeats" | "listeners" | "seconds" | "profit"
  > {
  readonly use: string;
  readonly bindings: StoredBindings;
  readonly target: StoredValue | null;
  readonly unbound: boolean;
  readonly covered: boolean;
}

interface StoredPursuit {
  readonly goal: string;
  readonly target: StoredValue | null;
  readonly stacks: readonly {
    readonly steps: readonly StoredStep[];
    readonly profit: number;
    readonly bornAt: number;
  }[];
  readonly request?: { readonly kind: RequestKind; readonly number: number; readonly tick: number };
}

interface StoredRun extends Pick<Run, "step" | "index" | "background" | "deadline" | "updatedAt"> {
  readonly action: string;
  readonly started: boolean;
  readonly shadowed: StoredBindings;
  readonly request?: number;
}

export interface StoredMind extends Pick<Mind, "lastId" | "thoughtAt" | "reviewedAt" | "health" | "outlook"> {
  readonly role: string;
  readonly errand?: { readonly goal: string; readonly repeats: boolean; readonly outcome?: Errand["outcome"] };
  readonly pursuits: readonly StoredPursuit[];
  readonly bars: readonly Bar[];
  readonly run?: StoredRun;
  readonly woken: boolean;
  readonly stirred: boolean;
}

const saveMaybe = (value: Value | undefined, saving: Saving): StoredValue | null =>
  value === undefined ? null : saveValue(value, saving);
const loadMaybe = (stored: StoredValue | null, loading: Loading): Value | undefined =>
  stored === null ? undefined : loadValue(stored, loading);

function saveBindings(bindings: readonly Binding[], saving: Saving): StoredBindings {
  const { keys } = saving.world.use(Blackboards);
  return bindings.map(({ key, value }) => [keys.name(key), saveMaybe(value, saving)]);
}

function loadBindings(stored: StoredBindings, loading: Loading): Binding[] {
  const { keys } = loading.world.use(Blackboards);
  return stored.map(([name, value]) => ({ key: keys.slot(name), value: loadMaybe(value, loading) }));
}

function saveStep(step: Step, saving: Saving): StoredStep {
  const { id, startedAt, runs, failures, lastChoice, repeats, listeners, seconds, profit } = step;
  const [bindings, target] = [saveBindings(step.bindings, saving), saveMaybe(step.target, saving)];
  return {
    id,
    use: step.use.id,
    bindings,
    target,
    unbound: step.isUnbound,
    covered: step.wasCovered,
    startedAt,
    runs,
    failures,
    lastChoice,
    repeats,
    listeners,
    seconds,
    profit,
  };
}

function loadStep(
  { use, bindings, target, unbound, covered, seconds, profit, ...rest }: StoredStep,
  loading: Loading,
): Step {
  const known = loading.world.use(ActionTable).uses.need(use);
  const step = new Step(known, loadBindings(bindings, loading), loadMaybe(target, loading), unbound, seconds, profit);
  return Object.assign(step, rest, { wasCovered: covered });
}

function savePursuit({ goal, target, stacks, request }: Pursuit, saving: Saving): StoredPursuit {
  return {
    goal: goal.id,
    target: saveMaybe(target, saving),
    stacks: stacks.map(({ steps, profit, bornAt }) => ({
      steps: steps.map((step) => saveStep(step, saving)),
      profit,
      bornAt,
    })),
    request: request && { kind: request.kind, number: request.number, tick: request.tick },
  };
}

/** It takes its claims and its place in the queue again. */
function loadPursuit({ goal, target, stacks, request }: StoredPursuit, mind: Mind, loading: Loading): Pursuit {
  const { world } = loading;
  const pursuit = new Pursuit(world.use(ActionTable).goals.need(goal), loadMaybe(target, loading));
  for (const { steps, profit, bornAt } of stacks)
    pursuit.stacks.push({ steps: steps.map((step) => loadStep(step, loading)), profit, bornAt });
  for (const step of pursuit.stacks.flatMap(({ steps }) => steps))
    world.use(Stacks).claim(world.resolve(mind.owner), step);
  if (request) world.use(RequestQueue).enter(new Request(mind, pursuit, request.kind, request.number, request.tick));
  return pursuit;
}

function saveRun(
  { step, action, index, isStarted, background, shadowed, deadline, updatedAt, ticket }: Run,
  saving: Saving,
): StoredRun {
  const request = ticket && saving.refer(TICKETS, ticket);
  return {
    step,
    action: action.id,
    index,
    started: isStarted,
    background,
    shadowed: saveBindings(shadowed, saving),
    deadline,
    updatedAt,
    request,
  };
}

function loadRun(
  { step, action, index, started, background, shadowed, deadline, updatedAt, request }: StoredRun,
  loading: Loading,
): Run {
  const run = new Run(
    step,
    loading.world.use(ActionTable).actions.need(action),
    loadBindings(shadowed, loading),
    deadline,
    updatedAt,
  );
  return Object.assign(run, {
    index,
    isStarted: started,
    background,
    ticket: request === undefined ? undefined : loading.lookUp(TICKETS, request),
  });
}

export const mindCodec: Codec<Mind, StoredMind> = {
  save(
    { role, errand, pursuits, bars, run, isWoken, isStirred, lastId, thoughtAt, reviewedAt, health, outlook },
    saving,
  ): StoredMind {
    return {
      role: role.id,
      errand: errand && { goal: errand.goal.id, repeats: errand.repeats, outcome: errand.outcome },
      pursuits: pursuits.map((pursuit) => savePursuit(pursuit, saving)),
      bars,
      run: run && saveRun(run, saving),
      woken: isWoken,
      stirred: isStirred,
      lastId,
      thoughtAt,
      reviewedAt,
      health,
      outlook,
    };
  },
  load({ role, errand, pursuits, run, woken, stirred, ...rest }, loading, entity) {
    const { world } = loading;
    const actionTable = world.use(ActionTable);
    const mind = new Mind(
      world.handle(entity),
      actionTable.roles.need(role),
      errand && { goal: actionTable.goals.need(errand.goal), repeats: errand.repeats, outcome: errand.outcome },
    );
    mind.pursuits = pursuits.map((pursuit) => loadPursuit(pursuit, mind, loading));
    return Object.assign(mind, rest, { run: run && loadRun(run, loading), isWoken: woken, isStirred: stirred });
  },
};
