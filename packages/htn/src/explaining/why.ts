import { placeText } from "@populace/behavior";
import type { Account } from "@populace/content";
import type { World } from "@populace/core";
import type { HtnBrain } from "../htn-brain.js";
import { Planner } from "../planner.js";
import { type Explanation, explainSearch, searchLines } from "./explain.js";

/** Bounds the work that one `why` can ask of a live server. */
const MAX_EXPLAINED = 3000;
const MAX_SEARCHES = 32;

/** How far a brain has got. Plain JSON. */
export interface PlanProgress {
  readonly id: number;
  readonly name: string | null;
  readonly root: string | null;
  readonly traversal: readonly number[] | null;
  readonly plan: readonly string[] | null;
  /** The running task, and its place in the plan. */
  readonly task: string | null;
  readonly step: number | null;
  readonly background: readonly string[];
  readonly planning: boolean;
}

export function progressOf(world: World, { entity, root, plan, search }: HtnBrain, mayThink: boolean): PlanProgress {
  return {
    id: world.serial[entity],
    name: world.names[entity] ?? null,
    root: root.id,
    traversal: plan?.outline.record ?? null,
    plan: plan?.outline.tasks.map(({ name }) => name) ?? null,
    task: (mayThink && plan?.running?.name) || null,
    step: plan?.step ?? null,
    background: plan?.background?.map(({ name }) => name) ?? [],
    planning: search !== undefined,
  };
}

/** What an HTN brain is doing, what it would plan now, and why the two are or are not the same. */
export function explainBrain(world: World, brain: HtnBrain, hindrance: string | undefined): Account {
  const limits = { mostTasks: brain.mostTasks, explained: MAX_EXPLAINED, searches: MAX_SEARCHES };
  const explanation = explainSearch(world, brain.entity, brain.root, limits);
  const { steps, moreSteps, outline } = explanation;
  const verdict = hindrance ? `It is not thinking: ${hindrance}.` : verdictOn(world, brain, explanation);
  const search = searchLines(explanation).map((line) => `  ${line}`);
  return {
    lines: [...planLines(world, brain), ...(hindrance ? [] : [verdict]), "", "Planning now:", ...search],
    data: { verdict, search: { steps, moreSteps, traversal: outline?.record ?? null } },
  };
}

function planLines(world: World, { root, plan, adoptedAt }: HtnBrain): string[] {
  if (!plan) return [`It has no plan for ${root.id}.`];
  const tasks = plan.outline.tasks.map((task, step) => {
    const isBehind = step < plan.step && plan.background?.includes(task);
    return `  ${step === plan.step ? ">" : " "} ${task.name}${isBehind ? " (in the background)" : ""}  ${placeText(task.at)}`;
  });
  return [`It has run ${plan.outline.label} for ${((world.tick - adoptedAt) * world.dt).toFixed(1)} s:`, ...tasks];
}

function verdictOn(world: World, brain: HtnBrain, { outline, problem, cutShort }: Explanation): string {
  const running = brain.plan?.outline;
  const wait = Math.max(1, world.use(Planner).nextPlanOf(brain) - world.tick) * world.dt;
  const when = brain.queued ? "in the search now under way" : `at its next search, in ${wait.toFixed(2)} s`;
  if (cutShort) return "Its search is too long to be explained to the end.";
  if (!running)
    return outline
      ? `It will adopt ${outline.label} ${when}.`
      : `No plan can be made: ${problem ?? "every branch fails"}.`;
  const order = outline ? compareRecords(outline.record, running.record) : 1;
  if (order === 0)
    return "The plan is kept: planning now takes the same branches, and an equal plan never replaces a running one.";
  if (order > 0) {
    const now = outline ? `gives ${outline.label}, which is worse` : "finds nothing";
    return `The plan is kept: planning now ${now}. Only a better plan, or a condition marked \`held\`, interrupts a running one.`;
  }
  return brain.constantlyReplan
    ? `${outline?.label} is better, and will replace it ${when}.`
    : `The plan is kept: ${outline?.label} is better, but \`constantlyReplan\` is false.`;
}

function compareRecords(a: readonly number[], b: readonly number[]): number {
  const first = a.findIndex((branch, index) => branch !== b[index]);
  return first < 0 ? 0 : a[first] - b[first];
}
