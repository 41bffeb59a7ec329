import { asTag, type Formula } from "@populace/behavior";
import type { Key, KeyUse, Location, Prototype, Reference, Tagged } from "@populace/content";
import type { ActionFields, Forms, GoalFields, RoleFields, Source, UseFields } from "./fields.js";

// Every key and tag that a prototype mentions, in the form that the review of keys takes.

export function termsOf({ seconds, chance, gain, bonus, harm, spent }: ActionFields): Forms[] {
  return [seconds, chance, gain, bonus, harm, spent].flatMap((forms) => forms ?? []);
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
  return [
    ...sourceTags(at, on),
    keysTag(
      at,
      "writes",
      properties.map(({ key }) => key),
    ),
    ...formulaTags([when, gain]),
  ];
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

/** The tags of a role, of these goals, and of all the actions that may be planned for them. */
export function tagsBelow(role: RoleFields, goals: readonly Reference<GoalFields>[]): Tagged[] {
  const barred = new Set(role.without.map(({ id }) => id));
  const actions = new Set<ActionFields>();
  const reach = (uses: readonly UseFields[]): void => {
    for (const { action } of uses) if (!barred.has(action.id)) actions.add(action.value);
  };
  for (const { value } of goals) reach(value.candidates);
  for (const action of actions) reach(usesOf(action));
  return [
    ...tagsOfRole(role),
    ...goals.flatMap(({ value }) => tagsOfGoal(value as Prototype<GoalFields>)),
    ...[...actions].flatMap((action) => tagsOfAction(action as Prototype<ActionFields>)),
  ];
}
