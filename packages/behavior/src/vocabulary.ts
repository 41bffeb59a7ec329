import { blackboardKey, type Key, type TagDefinition, tagged } from "@populace/content";
import type { Entity } from "@populace/core";
import { z } from "zod";
import type { Targets } from "./knowledge/targets.js";
import type { Npc } from "./npc.js";

/** What `update` says. */
export const Status = { Running: 0, Done: 1, Failed: 2 } as const;
export type Status = (typeof Status)[keyof typeof Status];

/** What `plan` says. */
export const Verdict = { Valid: 0, Invalid: 1, Waiting: 2 } as const;
export type Verdict = (typeof Verdict)[keyof typeof Verdict];

/** `interrupted` is everything from outside the plan: death, an order, a held condition, the brain's removal. */
export type StopReason = "finished" | "failed" | "betterPlan" | "interrupted";

/** A primitive act. It is shared by all NPCs, and so keeps no state of its own. */
export interface Operator<F = never> extends TagDefinition {
  /** Predicts, and never touches the world. What it writes to the blackboard are its effects. */
  plan?(fields: F, npc: Npc): Verdict;
  start?(fields: F, npc: Npc): void;
  /** Without one, the operator is done as soon as it has started. */
  update?(fields: F, npc: Npc): Status;
  /** Called exactly once for each `start`. */
  stop?(fields: F, npc: Npc, reason: StopReason): void;
  /** Whether it lets the plan go on at once, and keeps working until the plan ends. */
  runsInBackground?(fields: F): boolean;
  /** For a brain that times tasks out: the seconds that it should take, asked as it starts. Infinity for one that sees to its own end. */
  lasts?(fields: F, npc: Npc): number;
  /** True if it goes on until it is stopped. */
  isIndefinite?(fields: F): boolean;
  /** For `check`: true if `plan` never refuses, whatever the world is like. */
  alwaysPlans?(fields: F): boolean;
}

export interface Precondition<F = never> extends TagDefinition {
  test(fields: F, npc: Npc): boolean;
  /** For `check`: what is so exactly when the test passes. Without this, it compares only with its very like. */
  claim?(fields: F): Claim;
  /** For `check`: true if two tests in a row may differ, as when it draws a random number. */
  readonly varies?: boolean;
}

/** That some subject, named by any text, has this value or lies strictly between these bounds. */
export type Claim =
  | { readonly subject: string; readonly is: string | boolean }
  | { readonly subject: string; readonly above: number; readonly below: number };

/** Adds to, or filters, the candidates of a utility query. */
export interface Query<F = never> extends TagDefinition {
  apply(fields: F, npc: Npc, candidates: Entity[]): void;
}

/** Measures a candidate, from 0 to 1. The result goes through the consideration's `curve`. */
export interface Consideration<F = never> extends TagDefinition {
  measure(fields: F, npc: Npc, target: Entity): number;
}

export interface Curve<F = never> extends TagDefinition {
  shape(fields: F, input: number): number;
}

/** Runs now and then beside a task, and returns the seconds until it should run again. */
export interface Service<F = never> extends TagDefinition {
  run(fields: F, npc: Npc): number;
}

/** A number that formulas can ask for by name. It must change nothing. */
export interface Measure extends TagDefinition {
  readonly parameters: readonly string[];
  /** What a planner is charged for it. One that costs any may stand only in an exact form. */
  readonly work: number;
  /** It is given the keys that the formula names. */
  measure(npc: Npc, first: Key, second: Key): number;
}

/** Offers the targets that an action may be planned on. It must change nothing. */
export interface Finder<F = never> extends TagDefinition {
  find(fields: F, npc: Npc, targets: Targets): void;
}

/** The work of a search over tiles, and of a few lines of sight. Judging one candidate is 1. */
export const PATH_WORK = 10;
export const SIGHT_WORK = 2;

type Fields<S extends z.ZodRawShape> = z.output<z.ZodObject<S>>;
type Written<D, S> = Omit<D, "family" | "fields"> & { readonly fields: S };

export function defineOperator<S extends z.ZodRawShape>(definition: Written<Operator<Fields<S>>, S>): Operator {
  const { name, summary, fields, legacyFields, plan, start, update, stop } = definition;
  const { runsInBackground, lasts, isIndefinite, alwaysPlans, standIn } = definition;
  // Spelt out, so that every operator has one layout and the calls on them stay fast.
  return {
    family: "operator",
    name,
    summary,
    fields,
    legacyFields,
    plan,
    start,
    update,
    stop,
    runsInBackground,
    lasts,
    isIndefinite,
    alwaysPlans,
    standIn,
  };
}

const held = z
  .boolean()
  .default(false)
  .describe("Keep testing this while the task runs, and replan if it turns false.");

export function definePrecondition<S extends z.ZodRawShape>(
  definition: Written<Precondition<Fields<S>>, S>,
): Precondition {
  const { name, summary, fields, test, claim, varies, standIn } = definition;
  return { family: "precondition", name, summary, fields: { ...fields, held }, test, claim, varies, standIn };
}

export function defineQuery<S extends z.ZodRawShape>(definition: Written<Query<Fields<S>>, S>): Query {
  const { name, summary, fields, apply, standIn } = definition;
  return { family: "query", name, summary, fields, apply, standIn };
}

const curve = tagged<Curve>("curve");

export function defineConsideration<S extends z.ZodRawShape>(
  definition: Written<Consideration<Fields<S>>, S>,
): Consideration {
  const { name, summary, fields, measure, standIn } = definition;
  return { family: "consideration", name, summary, fields: { curve, ...fields }, measure, standIn };
}

export function defineCurve<S extends z.ZodRawShape>(definition: Written<Curve<Fields<S>>, S>): Curve {
  return { family: "curve", ...definition };
}

export function defineService<S extends z.ZodRawShape>(definition: Written<Service<Fields<S>>, S>): Service {
  return { family: "service", ...definition };
}

/** `signature` is as a formula writes it: `health`, `distance(Place)` or `between(From, To)`. */
export function defineMeasure(signature: string, summary: string, measure: Measure["measure"], work = 0): Measure {
  const [name, ...parameters] = signature.split(/[\s(,)]+/).filter(Boolean);
  if (!/^[a-z]\w*$/.test(name ?? "") || parameters.length > 2)
    throw new RangeError(
      `a measure's name starts with a small letter and it takes at most two keys, unlike "${signature}"`,
    );
  const fields = Object.fromEntries(parameters.map((parameter) => [parameter, blackboardKey("any")]));
  return {
    family: "measure",
    name,
    summary: work > 0 ? `${summary} Exact forms only.` : summary,
    fields,
    parameters,
    work,
    measure,
  };
}

const most = z.number().int().min(1).max(50).default(5).describe("The most targets that are judged.");

export function defineFinder<S extends z.ZodRawShape>(definition: Written<Finder<Fields<S>>, S>): Finder {
  const { name, summary, fields, find } = definition;
  return { family: "finder", name, summary, fields: { ...fields, most }, find };
}
