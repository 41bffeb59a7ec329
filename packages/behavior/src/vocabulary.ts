import {
  blackboardKey,
  type Content,
  type Diagnostics,
  type Key,
  type Location,
  type TagDefinition,
  type Tagged,
  tagged,
} from "@populace/content";
import type { Entity } from "@populace/core";
import { z } from "zod";
import type { Targets } from "./formulas/targets.js";
import type { Npc } from "./npc.js";

/** What `update` says. */
export const Status = { Running: 0, Done: 1, Failed: 2 } as const;
export type Status = (typeof Status)[keyof typeof Status];

/** What `plan` says. */
export const Verdict = { Valid: 0, Invalid: 1, Waiting: 2 } as const;
export type Verdict = (typeof Verdict)[keyof typeof Verdict];

/** `interrupted` is everything from outside the plan: death, an order, a held condition, the brain's removal. */
export type StopReason = "finished" | "failed" | "betterPlan" | "interrupted";

/** The name of a component, or a list of which any one will do. */
export type Need = string | readonly string[];

/** What `check` can ask of a definition of any family. */
export interface Reviewable<F = never> extends TagDefinition {
  /** The components without which it cannot work. */
  readonly needs?: readonly Need[] | ((fields: F) => readonly Need[]);
  /** The components whose absence it tells of. Behaviour that asks is taken to allow for their absence. */
  readonly detects?: readonly string[];
  /** Of a stand-in whose answer never changes: a consideration's measure, or else whether it lets behaviour go on. */
  readonly fixedResult?: boolean | number;
  /** The tags that it may run in its turn. */
  tagsWithin?(fields: F, content: Content): Tagged[];
  /** Reports what is wrong with fields that loaded. */
  review?(fields: F, at: Location, diagnostics: Diagnostics): void;
}

/** A primitive act. It is shared by all NPCs, and so keeps no state of its own. */
export interface Operator<F = never> extends Reviewable<F> {
  /** Predicts, and never touches the world. What it writes to the blackboard are its effects. */
  plan?(fields: F, npc: Npc): Verdict;
  /** True if those effects are only for later tasks to be planned with, since it stores the real values as it runs. */
  readonly predictsOnly?: boolean;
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
  /** For `check`: the components that it makes up for, to the tags within it. */
  readonly provides?: readonly string[];
}

export interface Precondition<F = never> extends Reviewable<F> {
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
export interface Query<F = never> extends Reviewable<F> {
  apply(fields: F, npc: Npc, candidates: Entity[]): void;
  /** True if it never adds a candidate. */
  readonly isFilter?: boolean;
}

/** Measures a candidate, from 0 to 1. The result goes through the consideration's `curve`. */
export interface Consideration<F = never> extends Reviewable<F> {
  measure(fields: F, npc: Npc, target: Entity): number;
  /** True for a stand-in that was given no measure. It is left out of the score, whatever its curve. */
  readonly abstains?: boolean;
}

export interface Curve<F = never> extends TagDefinition {
  shape(fields: F, input: number): number;
}

/** Runs now and then beside a task, and returns the seconds until it should run again. */
export interface Service<F = never> extends Reviewable<F> {
  run(fields: F, npc: Npc): number;
}

/** A number that formulas can ask for by name. It must change nothing. */
export interface Measure extends Reviewable {
  readonly parameters: readonly string[];
  /** What a planner is charged for it. One that costs any may stand only in an exact form. */
  readonly work: number;
  /** It is given the keys that the formula names. */
  measure(npc: Npc, first: Key, second: Key): number;
}

/** Offers the targets that an action may be planned on. It must change nothing. */
export interface Finder<F = never> extends Reviewable<F> {
  find(fields: F, npc: Npc, targets: Targets): void;
}

/** The work of a search over tiles, and of a few lines of sight. Judging one candidate is 1. */
export const PATH_WORK = 10;
export const SIGHT_WORK = 2;

type Fields<S extends z.ZodRawShape> = z.output<z.ZodObject<S>>;
type Written<D, S> = Omit<D, "family" | "fields"> & { readonly fields: S };

/** What every family's definitions share. The summary is made to tell of the needs, unless they depend on the fields. */
function reviewable<F>(definition: Omit<Reviewable<F>, "family" | "fields">): Omit<Reviewable<F>, "family" | "fields"> {
  const { name, summary, standIn, fixedResult, needs, detects, tagsWithin, review } = definition;
  const listed = typeof needs === "object" ? needs.map((need) => `\`${[need].flat().join("` or `")}\``) : [];
  const text = listed.length > 0 ? `${summary} Needs ${listed.join(", and ")}.` : summary;
  return { name, summary: text, standIn, fixedResult, needs, detects, tagsWithin, review };
}

export function defineOperator<S extends z.ZodRawShape>(definition: Written<Operator<Fields<S>>, S>): Operator {
  const { fields, legacyFields, plan, predictsOnly, start, update, stop } = definition;
  const { runsInBackground, lasts, isIndefinite, alwaysPlans, provides } = definition;
  // Spelt out, so that every operator has one layout and the calls on them stay fast.
  return {
    family: "operator",
    ...reviewable(definition),
    fields,
    legacyFields,
    plan,
    predictsOnly,
    start,
    update,
    stop,
    runsInBackground,
    lasts,
    isIndefinite,
    alwaysPlans,
    provides,
  };
}

const held = z
  .boolean()
  .default(false)
  .describe("Keep testing this while the task runs, and replan if it turns false.");

export function definePrecondition<S extends z.ZodRawShape>(
  definition: Written<Precondition<Fields<S>>, S>,
): Precondition {
  const { fields, test, claim, varies } = definition;
  return { family: "precondition", ...reviewable(definition), fields: { ...fields, held }, test, claim, varies };
}

export function defineQuery<S extends z.ZodRawShape>(definition: Written<Query<Fields<S>>, S>): Query {
  const { fields, apply, isFilter } = definition;
  return { family: "query", ...reviewable(definition), fields, apply, isFilter };
}

const curve = tagged<Curve>("curve");

export function defineConsideration<S extends z.ZodRawShape>(
  definition: Written<Consideration<Fields<S>>, S>,
): Consideration {
  const { fields, measure, abstains } = definition;
  return { family: "consideration", ...reviewable(definition), fields: { curve, ...fields }, measure, abstains };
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

/** The same measure, as one that needs components or detects them. */
export function measureWith(marks: Pick<Reviewable, "needs" | "detects">, measure: Measure): Measure {
  return { ...measure, ...reviewable({ ...measure, ...marks }) };
}

/** For what rests on all that a team has gathered and remembers. */
export const NEEDS_TEAM: Pick<Reviewable, "needs"> = { needs: ["TeamMember"] };

const most = z.number().int().min(1).max(50).default(5).describe("The most targets that are judged.");

export function defineFinder<S extends z.ZodRawShape>(definition: Written<Finder<Fields<S>>, S>): Finder {
  const { fields, find } = definition;
  return { family: "finder", ...reviewable(definition), fields: { ...fields, most }, find };
}
