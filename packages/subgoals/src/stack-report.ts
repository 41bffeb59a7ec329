import { numberText } from "@populace/behavior";
import type { World } from "@populace/core";
import { Experience } from "./experience.js";
import { PRIORITIES } from "./fields.js";
import { targetText } from "./judgement.js";
import type { Mind, Step } from "./mind.js";
import { ownerName } from "./stacks.js";

interface StepReport {
  readonly action: string;
  readonly target: string | null;
  readonly seconds: number;
  readonly profit: number;
  readonly claims: boolean;
  /** The actions that will hear how it ends. */
  readonly linked: readonly string[];
}

/** Plain JSON. Stacks, and the steps in each, are listed from the top. */
export interface MindReport {
  readonly role: string;
  readonly action: string | null;
  /** As in `[Reload] [CoverTactics] [DefensiveTactics] [Combat]`. */
  readonly summary: string;
  readonly stacks: readonly {
    readonly priority: string;
    readonly goal: string;
    readonly owner: string;
    readonly profit: number;
    readonly age: number;
    readonly steps: readonly StepReport[];
  }[];
  readonly requests: readonly { readonly goal: string; readonly kind: string; readonly waited: number }[];
  readonly barred: readonly { readonly id: string; readonly seconds: number }[];
  readonly experience: Readonly<Record<string, number>>;
}

export function reportOf(world: World, mind: Mind): MindReport {
  const since = (tick: number): number => (world.tick - tick) * world.dt;
  const all = mind.pursuits.flatMap(({ stacks }) => stacks.flatMap(({ steps }) => steps));
  const describe = ({ use, target, isUnbound, seconds, profit, listeners }: Step): StepReport => ({
    action: use.action.id,
    target: isUnbound ? "what it finds" : targetText(world, target),
    seconds,
    profit,
    claims: use.claims && target !== undefined,
    linked: all.filter(({ id }) => listeners.includes(id)).map((step) => step.use.action.id),
  });
  const stacks = mind.pursuits.flatMap((pursuit) =>
    pursuit.stacks
      .map(({ steps, profit, bornAt }, index) => ({
        priority: PRIORITIES[pursuit.goal.priority],
        goal: pursuit.goal.id,
        owner: ownerName(pursuit, index),
        profit,
        age: since(bornAt),
        steps: steps.map(describe),
      }))
      .reverse(),
  );
  return {
    role: mind.role.id,
    action: mind.run?.action.id ?? null,
    summary: stacks.map(({ steps }) => `[${steps.map(({ action }) => action).join(", ")}]`).join(" "),
    stacks,
    requests: mind.pursuits.flatMap(({ goal, request }) =>
      request ? { goal: goal.id, kind: request.kind, waited: since(request.tick) } : [],
    ),
    barred: mind.bars.flatMap(({ id, until }) => (until > world.tick ? { id, seconds: -since(until) } : [])),
    experience: world.use(Experience).all(world.resolve(mind.owner)),
  };
}

export function reportLines({ stacks, requests, barred, experience }: MindReport): string[] {
  const stepText = ({ action, target, claims, linked }: StepReport): string =>
    `${action}${target ? ` on ${target}` : ""}${claims ? " (claimed)" : ""}${linked.length > 0 ? ` (linked to ${linked.join(", ")})` : ""}`;
  const listed = (heading: string, entries: readonly string[]): string[] =>
    entries.length > 0 ? [`${heading}: ${entries.join(", ")}`] : [];
  return [
    ...stacks.map(
      ({ priority, owner, profit, steps }) =>
        `${priority.padEnd(8)}  [${steps.map(stepText).join(", ")}]  for ${owner}, worth ${numberText(profit)}`,
    ),
    ...(stacks.length === 0 ? ["no stacks"] : []),
    ...listed(
      "queued",
      requests.map(({ goal, kind, waited }) => `${kind} for ${goal} (${waited.toFixed(2)} s)`),
    ),
    ...listed(
      "barred",
      barred.map(({ id, seconds }) => `${id} (${seconds.toFixed(1)} s)`),
    ),
    ...listed(
      "success rates",
      Object.entries(experience).map(([action, rate]) => `${action} ${numberText(rate)}`),
    ),
  ];
}

/** Its goal, and the subgoals down to its action. */
export function labelOf({ errand, leading }: Mind): string {
  const goal = (leading ?? errand)?.goal;
  const steps = leading?.stacks.map(({ steps: [top] }) => top.use.action.id) ?? [];
  return [goal ? `goal ${goal.id}` : "no goal", ...steps].join(" > ");
}
