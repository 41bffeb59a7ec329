import { asTag, type Formula } from "@populace/behavior";
import type { Key, KeyUse, Location, Prototype, Tagged } from "@populace/content";
import {
  type ActionFields,
  type Forms,
  type GoalFields,
  type RoleFields,
  type Source,
  TERMS,
  type UseFields,
} from "./fields.js";

// Every key and tag that a prototype mentions, in the form that the review of keys takes.

export function termsOf(action: ActionFields): Forms[] {
  return TERMS.flatMap((name) => action[name] ?? []);
}

export function usesOf({ discover, conditions, children }: ActionFields): UseFields[] {
  return [...discover, ...conditions.flatMap(({ resolvers }) => resolvers), ...children];
}

function keysTag(at: Location, role: KeyUse["role"], keys: readonly Key[]): Tagged {
  const uses = keys.map((key): KeyUse => ({ field: "on", key, kind: "any", role }));
  return asTag({ at, keys: uses, source: undefined, measures: [] });
}

function formulaTags(formulas: readonly (Formula | undefined)[]): Tagged[] {
  return formulas.flatMap((formula) => (formula ? asTag(formula) : []));
}

function sourceTags(at: Location, source: Source | undefined): Tagged[] {
  return source === undefined ? [] : [typeof source === "number" ? keysTag(at, "reads", [source]) : source];
}

function useTags({ action: { at }, on, with: properties, when, gain }: UseFields): Tagged[] {
  const keys = properties.map(({ key }) => key);
  return [...sourceTags(at, on), keysTag(at, "writes", keys), ...formulaTags([when, gain])];
}

export function tagsOfAction(action: Prototype<ActionFields>): Tagged[] {
  const { at, conditions, tasks, bind } = action;
  return [
    keysTag(at, "writes", [action.as, ...[...action.with, ...bind].map(({ key }) => key)]),
    ...sourceTags(at, action.on),
    ...bind.flatMap((each) => sourceTags(each.at, each.to)),
    ...usesOf(action).flatMap(useTags),
    ...formulaTags([
      ...conditions.flatMap((condition) => [condition.if, condition.coarse, condition.abstract]),
      ...termsOf(action).flatMap(({ exact, coarse, abstract }) => [exact, coarse, abstract]),
      ...[...action.let, ...action.effects].map(({ formula }) => formula),
      ...[...tasks, ...action.links].map((each) => each.if),
      ...action.guards,
      action.done,
    ]),
    ...tasks.map((task) => task.do),
    ...action.finally,
  ];
}

export function tagsOfGoal(goal: Prototype<GoalFields>): Tagged[] {
  return [
    keysTag(goal.at, "writes", [goal.as, ...goal.with.map(({ key }) => key)]),
    ...sourceTags(goal.at, goal.on),
    ...formulaTags([goal.when]),
    ...goal.candidates.flatMap(useTags),
  ];
}

export function tagsOfRole({ secondCost, healthCost }: RoleFields): Tagged[] {
  return formulaTags([secondCost, healthCost]);
}

/** A root brain has all of its role's goals. A child has the one that it is assigned, and the role's required ones. */
export function goalsOf({ goals }: RoleFields, assigned?: GoalFields): GoalFields[] {
  const all = goals.map(({ value }) => value);
  return assigned ? [assigned, ...all.filter(({ priority }) => priority === "Required")] : all;
}

/** The actions that a role may plan for these goals. */
export function actionsBelow(role: RoleFields, goals: readonly GoalFields[]): Prototype<ActionFields>[] {
  const excluded = new Set(role.without.map(({ id }) => id));
  const actions = new Set<ActionFields>();
  const reach = (uses: readonly UseFields[]): void => {
    for (const { action } of uses) if (!excluded.has(action.id)) actions.add(action.value);
  };
  for (const { candidates } of goals) reach(candidates);
  // A loop over a set also visits what is added during it.
  for (const action of actions) reach(usesOf(action));
  return [...actions] as Prototype<ActionFields>[];
}

export function tagsBelow(role: RoleFields, goals: readonly GoalFields[]): Tagged[] {
  const ofGoals = goals.flatMap((goal) => tagsOfGoal(goal as Prototype<GoalFields>));
  return [...tagsOfRole(role), ...ofGoals, ...actionsBelow(role, goals).flatMap(tagsOfAction)];
}
