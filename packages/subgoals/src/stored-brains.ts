// Content is stored by its ids and keys by their names, so saves do not depend on how either is compiled.
import {
  Blackboards,
  type BrainKind,
  loadValue,
  type StoredTaskList,
  type StoredValue,
  saveValue,
  type Value,
} from "@populace/behavior";
import type { Codec, Loading, Saving } from "@populace/core";
import { RequestQueue } from "./planning/request-queue.js";
import { ActionTable, type Binding } from "./prototypes/action-table.js";
import { Stacks } from "./stacks.js";
import { ActionRun, type AssignedGoal, Pursuit, Request, type Stack, Step, SubgoalBrain } from "./subgoal-brain.js";

type Stored = StoredValue | null;
/** Pairs of a key's name and its value. */
type StoredBindings = readonly (readonly [string, Stored])[];
type StoredStep = Omit<Step, "use" | "bindings" | "target"> & { use: string; bindings: StoredBindings; target: Stored };

interface StoredPursuit {
  readonly goal: string;
  readonly target: Stored;
  readonly stacks: readonly (Omit<Stack, "steps"> & { readonly steps: readonly StoredStep[] })[];
  readonly request?: Pick<Request, "kind" | "number" | "tick">;
}

interface StoredRun extends StoredTaskList, Pick<ActionRun, "step" | "deadline" | "updatedAt"> {
  readonly action: string;
  readonly shadowed: StoredBindings;
}

type Plain = "bars" | "lastId" | "thoughtAt" | "idleUntil" | "reviewedAt" | "health" | "outlook";

interface StoredBrain extends Pick<SubgoalBrain, Plain> {
  readonly role: string;
  readonly errand?: Omit<AssignedGoal, "goal"> & { readonly goal: string };
  readonly pursuits: readonly StoredPursuit[];
  readonly run?: StoredRun;
  readonly woken: boolean;
  readonly stirred: boolean;
}

export function brainCodec(kind: BrainKind): Codec<SubgoalBrain, StoredBrain> {
  return {
    save(brain, saving): StoredBrain {
      const { assigned, run, bars, lastId, thoughtAt, idleUntil, reviewedAt, health, outlook } = brain;
      return {
        role: brain.role.id,
        errand: assigned && { ...assigned, goal: assigned.goal.id },
        pursuits: brain.pursuits.map((pursuit) => savePursuit(pursuit, saving)),
        run: run && saveRun(run, saving),
        woken: brain.stacksChanged,
        stirred: brain.wantsReview,
        bars,
        lastId,
        thoughtAt,
        idleUntil,
        reviewedAt,
        health,
        outlook,
      };
    },
    load({ role, errand, pursuits, run, woken, stirred, ...plain }, loading, entity) {
      const { roles, goals } = loading.world.use(ActionTable);
      const brain = new SubgoalBrain(kind, entity, roles.need(role));
      brain.assigned = errand && { goal: goals.need(errand.goal), repeats: errand.repeats, outcome: errand.outcome };
      brain.pursuits = pursuits.map((pursuit) => loadPursuit(pursuit, brain, loading));
      brain.run = run && loadRun(run, loading);
      return Object.assign(brain, plain, { stacksChanged: woken, wantsReview: stirred });
    },
  };
}

const saveMaybe = (value: Value | undefined, saving: Saving): Stored =>
  value === undefined ? null : saveValue(value, saving);
const loadMaybe = (stored: Stored, loading: Loading): Value | undefined =>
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
  const { id, startedAt, covered, runs, failures, lastChoice, repeats, listeners, unbound, seconds, profit } = step;
  const [use, bindings, target] = [step.use.id, saveBindings(step.bindings, saving), saveMaybe(step.target, saving)];
  return {
    id,
    use,
    bindings,
    target,
    unbound,
    covered,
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

/** The pursuit takes its claims and its place in the planner's queue again. */
function loadPursuit({ goal, target, stacks, request }: StoredPursuit, brain: SubgoalBrain, loading: Loading): Pursuit {
  const { world } = loading;
  const { goals, uses } = world.use(ActionTable);
  const loadStep = ({ use, bindings, target: on, unbound, seconds, profit, ...plain }: StoredStep): Step => {
    const step = new Step(
      uses.need(use),
      loadBindings(bindings, loading),
      loadMaybe(on, loading),
      unbound,
      seconds,
      profit,
    );
    world.use(Stacks).claim(brain, step);
    return Object.assign(step, plain);
  };
  const pursuit = new Pursuit(goals.need(goal), loadMaybe(target, loading));
  for (const stack of stacks) pursuit.stacks.push({ ...stack, steps: stack.steps.map(loadStep) });
  if (request) world.use(RequestQueue).enter(new Request(brain, pursuit, request.kind, request.number, request.tick));
  return pursuit;
}

function saveRun(run: ActionRun, saving: Saving): StoredRun {
  const { step, deadline, updatedAt } = run;
  const { index, started, background, request } = run.save(saving);
  const shadowed = saveBindings(run.shadowed, saving);
  return { step, action: run.action.id, shadowed, deadline, updatedAt, index, started, background, request };
}

function loadRun(stored: StoredRun, loading: Loading): ActionRun {
  const action = loading.world.use(ActionTable).actions.need(stored.action);
  const shadowed = loadBindings(stored.shadowed, loading);
  return new ActionRun(stored.step, action, shadowed, stored.deadline, stored.updatedAt).load(stored, loading);
}
