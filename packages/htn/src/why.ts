import { placeText, Readiness } from "@populace/behavior";
import type { Account } from "@populace/content";
import type { Entity, World } from "@populace/core";
import type { Compound } from "./domain.js";
import { type Explanation, explainSearch, searchLines } from "./explain.js";
import { HTNComponent } from "./htn-component.js";
import type { Plan } from "./plan.js";
import { reportOf } from "./progress.js";

/** Bounds what one question can ask of a live server. */
const MOST_EXPLAINED = 3000;
const MOST_SEARCHES = 32;

/** What `why` needs of a root or a guest. */
interface Mind {
  readonly root: Compound;
  readonly plan: Plan | undefined;
  readonly adoptedAt: number;
  readonly nextPlanAt: number;
  readonly queued: boolean;
  readonly constantlyReplan: boolean;
  readonly mostTasks: number;
}

export function whyBrain(world: World, entity: Entity): Account | undefined {
  const brains = world.use(HTNComponent);
  const root = brains.root[entity];
  if (!brains.has[entity]) return undefined;
  if (!root) return { lines: ["Its HTN brain has no root compound; `addnpc` gives it one."], data: {} };
  const mind: Mind = {
    root,
    plan: brains.plan[entity],
    adoptedAt: brains.adoptedAt[entity],
    nextPlanAt: brains.nextPlanAt[entity],
    queued: brains.queued[entity] === 1,
    constantlyReplan: brains.constantlyReplan[entity] === 1,
    mostTasks: brains.mostTasks[entity],
  };
  const { lines, data } = explainBrain(world, entity, mind, idleness(world, entity));
  return { lines, data: { htn: { ...reportOf(world, entity), ...data } } };
}

/** What an HTN brain is doing, what it would plan now, and why the two are or are not the same. */
export function explainBrain(world: World, entity: Entity, mind: Mind, idle: string | undefined): Account {
  const limits = { mostTasks: mind.mostTasks, explained: MOST_EXPLAINED, searches: MOST_SEARCHES };
  const explanation = explainSearch(world, entity, mind.root, limits);
  const { steps, moreSteps, outline } = explanation;
  const verdict = idle ?? verdictOn(world, mind, explanation);
  return {
    lines: [
      ...planLines(world, mind),
      verdict,
      "",
      "Planning now:",
      ...searchLines(explanation).map((line) => `  ${line}`),
    ],
    data: { verdict, search: { steps, moreSteps, traversal: outline?.record ?? null } },
  };
}

function planLines(world: World, { root, plan, adoptedAt }: Mind): string[] {
  if (!plan) return [`It has no plan for ${root.id}.`];
  const tasks = plan.outline.tasks.map((task, step) => {
    const isBehind = step < plan.step && plan.background?.includes(task);
    return `  ${step === plan.step ? ">" : " "} ${task.name}${isBehind ? " (in the background)" : ""}  ${placeText(task.at)}`;
  });
  return [`It has run ${plan.outline.label} for ${((world.tick - adoptedAt) * world.dt).toFixed(1)} s:`, ...tasks];
}

function idleness(world: World, entity: Entity): string | undefined {
  const reason = world.use(HTNComponent).enabled[entity]
    ? world.use(Readiness).hindrance(entity)
    : "its brain is not enabled";
  return reason && `It is not thinking: ${reason}.`;
}

function verdictOn(world: World, mind: Mind, { outline, problem, cutShort }: Explanation): string {
  const running = mind.plan?.outline;
  const wait = (mind.nextPlanAt - world.tick) * world.dt;
  const when = mind.queued
    ? "in the search now under way"
    : `at its next search, in ${Math.max(world.dt, wait).toFixed(2)} s`;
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
  return mind.constantlyReplan
    ? `${outline?.label} is better, and will replace it ${when}.`
    : `The plan is kept: ${outline?.label} is better, but \`constantlyReplan\` is false.`;
}

function compareRecords(a: readonly number[], b: readonly number[]): number {
  const first = a.findIndex((branch, index) => branch !== b[index]);
  return first < 0 ? 0 : a[first] - b[first];
}
