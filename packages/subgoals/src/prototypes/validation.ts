import type { Diagnostics, Prototype } from "@populace/content";
import type { ActionFields, GoalFields, Source } from "./fields.js";
import { termsOf, usesOf } from "./mentions.js";

/** No stand-in can be given for a finder, so one that nothing defines is a mistake. */
function checkFinders(sources: readonly (Source | undefined)[], diagnostics: Diagnostics): void {
  for (const source of sources)
    if (typeof source === "object" && !source.definition)
      diagnostics.error(source.at, `no finder is called "${source.name}"`);
}

export function checkGoal({ candidates }: Prototype<GoalFields>, diagnostics: Diagnostics): void {
  checkFinders(
    candidates.map(({ on }) => on),
    diagnostics,
  );
}

export function checkAction(action: Prototype<ActionFields>, diagnostics: Diagnostics): void {
  const { id, at, tasks, children } = action;
  checkFinders([action.on, ...action.bind.map(({ to }) => to), ...usesOf(action).map(({ on }) => on)], diagnostics);
  if (tasks.length + children.length === 0)
    diagnostics.error(
      at,
      `"${id}" has neither tasks nor children`,
      'an action needs "tasks", and a subgoal "children"',
    );
  if (tasks.length > 0 && children.length > 0)
    diagnostics.error(
      at,
      `"${id}" has both tasks and children`,
      "a subgoal does nothing itself: move the tasks to a child",
    );
  if (action.repeat && !action.done)
    diagnostics.error(at, `"${id}" repeats, and has no "done"`, "say when it has succeeded");
  if (action.thrifty && children.length === 0)
    diagnostics.warn(at, `"${id}" is thrifty, but has no children to choose among`);
  if (action.finally.length > 0 && children.length > 0 && !action.thrifty)
    diagnostics.warn(action.finally[0].at, "this is never run", 'a subgoal runs "finally" only if it is "thrifty"');
  for (const { coarse, abstract } of [...action.conditions, ...termsOf(action)]) {
    for (const form of [coarse, abstract]) {
      if (!form?.exactMeasure) continue;
      const message = `${form.exactMeasure} searches tiles or tests sight, which only an exact form may`;
      diagnostics.error(form.at, message, "judge the far future by rooms and straight lines");
    }
  }
  for (const { measure, formula } of action.let)
    if (measure) diagnostics.error(formula.at, '"let" can set only a key', 'a measure is predicted under "effects"');
}
