import {
  asTag,
  ownPrototypes,
  reviewHeld,
  reviewKeysRead,
  reviewObstacles,
  runsChildBrain,
  usesWithin,
} from "@populace/behavior";
import type { Content, Diagnostics, Tagged, WorldDefinition } from "@populace/content";
import { contextMeasures } from "./planning/context.js";
import { actionKind, goalKind, roleKind } from "./prototypes/kinds.js";
import { tagsOfAction, tagsOfGoal, tagsOfRole, usesOf } from "./prototypes/mentions.js";

/** Warns of what loads but cannot be meant: keys that nothing sets, actions that nothing plans, and subgoals with no end. */
export function reviewSubgoals(content: Content, worlds: readonly WorldDefinition[], diagnostics: Diagnostics): void {
  const [actions, goals] = [content.all(actionKind), content.all(goalKind)];
  const used = new Set(
    [...actions.flatMap(usesOf), ...goals.flatMap(({ candidates }) => candidates)].map(({ action }) => action.id),
  );
  for (const { id, at, children, done, thrifty, guards, links } of ownPrototypes(content, actionKind)) {
    if (!used.has(id))
      diagnostics.warn(at, `nothing plans "${id}"`, "list it among a goal's candidates, or a subgoal's children");
    if (children.length > 0 && !done && !thrifty && guards.length + links.length === 0)
      diagnostics.warn(at, `the subgoal "${id}" can never succeed`, 'give it "done", or make it "thrifty"');
  }
  reviewHeld([actionKind, goalKind], 'an action\'s "guards"', content, diagnostics);
  reviewKeysRead([actionKind, goalKind, roleKind], content, worlds, diagnostics);
  reviewContextMeasures(content, diagnostics);
  reviewStandIns(content, diagnostics);
}

function reviewStandIns(content: Content, diagnostics: Diagnostics): void {
  for (const { id, when } of ownPrototypes(content, goalKind))
    if (when) reviewObstacles(`the goal "${id}" is never wanted`, [asTag(when)], diagnostics);
  for (const { id, conditions, guards, tasks } of ownPrototypes(content, actionKind)) {
    const tests = [...conditions.flatMap((each) => (each.optional ? [] : each.if)), ...guards].map(asTag);
    const steps = tasks.flatMap((task) => (task.if ? [] : task.do));
    reviewObstacles(`the action "${id}" can never succeed`, [...tests, ...steps], diagnostics);
  }
}

/** The measures of the planner's own progress have no meaning in another brain's prototypes. */
function reviewContextMeasures(content: Content, diagnostics: Diagnostics): void {
  const own = new Set(
    [
      ...content.all(actionKind).flatMap(tagsOfAction),
      ...content.all(goalKind).flatMap(tagsOfGoal),
      ...content.all(roleKind).flatMap(tagsOfRole),
    ].flatMap((tag) => measuresIn(tag, content)),
  );
  for (const measure of content.listedTags().flatMap((tag) => measuresIn(tag, content))) {
    if (own.has(measure) || !contextMeasures.some((definition) => definition === measure.definition)) continue;
    const hint = "write it in a plannerAction or a plannerGoal, for an entity with a Subgoals component";
    diagnostics.error(
      measure.at,
      `${measure.name} measures the subgoal planner's progress, and is always 0 here`,
      hint,
    );
  }
}

/** Those of the tag's own formulas and conditions, and not those of a child brain that it runs. */
function measuresIn(tag: Tagged, content: Content): Tagged[] {
  const own = runsChildBrain(tag) ? (tag.fields as { until: Tagged[] }).until : [tag];
  return usesWithin(own, content).map((use) => use.tag);
}
