import type { Content, Diagnostics, Location, TagDefinition, Tagged } from "@populace/content";
import type { Entity } from "@populace/core";
import type { Targets } from "./formulas/targets.js";
import type { Npc } from "./running/npc.js";
import type { Status, StopReason, Verdict } from "./running/status.js";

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

/** A primitive act. It is shared by all NPCs. `F` is its fields, and `G` those with the stores that it uses. */
export interface Operator<F = never, G = F, N = Npc> extends Reviewable<F> {
  /** Predicts, and never touches the world. What it writes to the blackboard are its effects. */
  plan?(fields: G, npc: N): Verdict;
  /** True if those effects are only for later tasks to be planned with, since it stores the real values as it runs. */
  readonly predictsOnly?: boolean;
  /** True if it was defined with `state`. */
  readonly hasState?: boolean;
  start?(fields: G, npc: N): void;
  /** Without one, the operator is done as soon as it has started. */
  update?(fields: G, npc: N): Status;
  /** Called exactly once for each `start`. */
  stop?(fields: G, npc: N, reason: StopReason): void;
  /** Whether it lets the plan go on at once, and keeps working until the plan ends. */
  runsInBackground?(fields: F): boolean;
  /** The seconds that it should take, asked as it starts. A schedule flags one that takes much longer. By default there is no limit. */
  lasts?(fields: G, npc: N): number;
  /** True if it goes on until it is stopped. */
  isIndefinite?(fields: F): boolean;
  /** True if `plan` refuses whenever the NPC knows of no enemy: in its vision radius, by a grudge or as an attacker. A planner may then spare itself a search. */
  needsEnemy?(fields: F): boolean;
  /** For `check`: true if `plan` never refuses, whatever the world is like. */
  alwaysPlans?(fields: F): boolean;
  /** For `check`: the components that it makes up for, to the tags within it. */
  readonly provides?: readonly string[];
}

export interface Precondition<F = never, G = F> extends Reviewable<F> {
  test(fields: G, npc: Npc): boolean;
  /** For `check`: what is so exactly when the test passes. Without this, it is compared only with an identical condition. */
  claim?(fields: F): Claim;
  /** For `check`: true if two tests in a row may differ, so that nothing can be concluded from it. */
  readonly varies?: boolean;
}

/** That some subject, named by any text, has this value or lies strictly between these bounds. */
export type Claim =
  | { readonly subject: string; readonly is: string | boolean }
  | { readonly subject: string; readonly above: number; readonly below: number };

/** Adds to, or filters, the candidates of a utility query. */
export interface Query<F = never, G = F> extends Reviewable<F> {
  apply(fields: G, npc: Npc, candidates: Entity[]): void;
  /** True if it never adds a candidate. */
  readonly isFilter?: boolean;
  /** True if it adds no candidate whenever `knowsOfEnemy` is false. */
  readonly addsOnlyEnemies?: boolean;
}

/** Rates a candidate, from 0 to 1. The result goes through the consideration's `curve`. */
export interface Consideration<F = never, G = F, Candidate = Entity> extends Reviewable<F> {
  score(fields: G, npc: Npc, candidate: Candidate): number;
  /** True for a stand-in that was given no result. It is left out of the score, whatever its curve. */
  readonly abstains?: boolean;
}

export interface UtilityQuery {
  readonly query: readonly Tagged<Query>[];
  readonly considerations: readonly Tagged<Consideration>[];
  readonly limit: number;
}

export interface Curve<F = never> extends TagDefinition {
  shape(fields: F, input: number): number;
}

/** Runs now and then beside a task, and returns the seconds until it should run again. */
export interface Service<F = never, G = F> extends Reviewable<F> {
  run(fields: G, npc: Npc): number;
}

/** A number that formulas can ask for by name. Its fields, at most two keys, are its arguments. It must change nothing. */
export interface Measure<F = never, G = F> extends Reviewable<F> {
  /** What a planner is charged for it. One that costs any may stand only in an exact form. */
  readonly work?: number;
  measure(fields: G, npc: Npc): number;
}

/** Offers the targets that an action may be planned on. It must change nothing. */
export interface Finder<F = never, G = F> extends Reviewable<F> {
  find(fields: G, npc: Npc, targets: Targets): void;
}

/** The work of a search over tiles, and of a few lines of sight. Judging one candidate is 1. */
export const PATH_WORK = 10;
export const SIGHT_WORK = 2;
