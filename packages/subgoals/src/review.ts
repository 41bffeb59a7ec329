import { ownPrototypes, reviewKeysRead } from "@populace/behavior";
import type { Content, Diagnostics, WorldDefinition } from "@populace/content";
import { usesOf } from "./mentions.js";
import { actionKind, goalKind, roleKind } from "./prototypes.js";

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
  reviewKeysRead([actionKind, goalKind, roleKind], content, worlds, diagnostics);
}
