import { numberText } from "@populace/behavior";
import type { World } from "@populace/core";
import { Experience } from "../experience.js";
import { PRIORITIES } from "../prototypes/fields.js";
import type { Step, SubgoalBrain } from "../subgoal-brain.js";
import { targetText } from "./judgement.js";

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
export interface BrainReport {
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

export function reportOf(world: World, brain: SubgoalBrain): BrainReport {
  const since = (tick: number): number => (world.tick - tick) * world.dt;
  const all = brain.pursuits.flatMap(({ stacks }) => stacks.flatMap(({ steps }) => steps));
  const describe = ({ use, target, unbound, seconds, profit, listeners }: Step): StepReport => ({
    action: use.action.id,
    target: unbound ? "what it finds" : targetText(world, target),
    seconds,
    profit,
    claims: use.claims && target !== undefined,
    linked: all.filter(({ id }) => listeners.includes(id)).map((step) => step.use.action.id),
  });
  const stacks = brain.pursuits.flatMap((pursuit) =>
    pursuit.stacks
      .map(({ steps, profit, bornAt }, index) => ({
        priority: PRIORITIES[pursuit.goal.priority],
        goal: pursuit.goal.id,
        owner: pursuit.ownerName(index),
        profit,
        age: since(bornAt),
        steps: steps.map(describe),
      }))
      .reverse(),
  );
  return {
    role: brain.role.id,
    action: brain.run?.action.id ?? null,
    summary: stacks.map(({ steps }) => `[${steps.map(({ action }) => action).join(", ")}]`).join(" "),
    stacks,
    requests: brain.pursuits.flatMap(({ goal, request }) =>
      request ? { goal: goal.id, kind: request.kind, waited: since(request.tick) } : [],
    ),
    barred: brain.bars.flatMap(({ id, until }) => (until > world.tick ? { id, seconds: -since(until) } : [])),
    experience: world.use(Experience).all(brain.entity),
  };
}

export function reportLines({ stacks, requests, barred, experience }: BrainReport): string[] {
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
