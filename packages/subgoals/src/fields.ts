// What the planner's prototypes hold once they are read. Their schemas are in prototypes.ts.
import type { Assignment, Finder, Formula, Operator } from "@populace/behavior";
import type { BlackboardEntry, Key, Location, Reference, Tagged } from "@populace/content";

/** From the top of an NPC's stacks down. */
export const PRIORITIES = ["Required", "Combat", "Mission"] as const;
export const REACTIONS = ["Continue", "Complete", "Fail", "Replan"] as const;
export type Reaction = (typeof REACTIONS)[number];
export const TRAITS = ["Greed", "Aggression", "Caution", "Curiosity", "Loyalty"] as const;

/** A test or a term, at each level of detail that has a form of its own. */
export interface Forms {
  readonly exact: Formula;
  readonly coarse?: Formula;
  readonly abstract?: Formula;
}

/** A key that holds the target, or a finder of targets. */
export type Source = Key | Tagged<Finder>;

export interface BindFields {
  readonly key: Key;
  readonly to: Source;
  readonly at: Location;
}

/** An action as a candidate, a child or a resolver. */
export interface UseFields {
  readonly action: Reference<ActionFields>;
  readonly on?: Source;
  readonly with: readonly BlackboardEntry[];
  readonly when?: Formula;
  readonly claims?: boolean;
  readonly gain?: Formula;
}

export interface ConditionFields {
  readonly name?: string;
  readonly if: Formula;
  readonly coarse?: Formula;
  readonly abstract?: Formula;
  readonly resolvers: readonly UseFields[];
  readonly optional: boolean;
  readonly recheck: boolean;
}

export interface TaskEntry {
  readonly if?: Formula;
  readonly do: Tagged<Operator>;
}

export interface LinkFields {
  readonly to: Reference<ActionFields>;
  readonly if?: Formula;
  readonly succeeded: Reaction;
  readonly failed: Reaction;
  readonly cancelled: Reaction;
}

export interface ActionFields {
  readonly as: Key;
  readonly on?: Source;
  readonly discover: readonly UseFields[];
  readonly bind: readonly BindFields[];
  readonly with: readonly BlackboardEntry[];
  readonly remote: boolean;
  readonly claims: boolean;
  readonly conditions: readonly ConditionFields[];
  readonly guards: readonly Formula[];
  readonly let: readonly Assignment[];
  readonly seconds?: Forms;
  readonly chance?: Forms;
  readonly gain?: Forms;
  readonly bonus?: Forms;
  readonly harm?: Forms;
  readonly spent?: Forms;
  readonly effects: readonly Assignment[];
  readonly done?: Formula;
  readonly tasks: readonly TaskEntry[];
  readonly repeat: boolean;
  readonly timeout?: number;
  readonly children: readonly UseFields[];
  readonly thrifty: boolean;
  readonly finally: readonly Tagged<Operator>[];
  readonly links: readonly LinkFields[];
}

export interface GoalFields {
  readonly priority: (typeof PRIORITIES)[number];
  readonly urgency: number;
  readonly when?: Formula;
  readonly every: number;
  readonly on?: Key;
  readonly as: Key;
  readonly with: readonly BlackboardEntry[];
  readonly candidates: readonly UseFields[];
}

export interface RoleFields {
  readonly goals: readonly Reference<GoalFields>[];
  readonly without: readonly Reference<ActionFields>[];
  readonly personality: Readonly<Record<(typeof TRAITS)[number], readonly [number, number]>>;
  readonly secondCost: Formula;
  readonly healthCost: Formula;
}
