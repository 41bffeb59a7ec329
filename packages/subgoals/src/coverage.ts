import { Brains, LoadedContent } from "@populace/behavior";
import type { CoveragePoint } from "@populace/content";
import type { World } from "@populace/core";
import { goalKind, roleKind } from "./prototypes/kinds.js";
import { actionsBelow, goalsOf } from "./prototypes/mentions.js";
import { SubgoalBrain } from "./subgoal-brain.js";

/** Counts the accepted stacks that each action was in, over the actions that this world's brains can reach. */
export function coverActions(world: World): () => CoveragePoint[] {
  /** By role: the goals that children have been assigned. Undefined stands for a root, which has all the role's goals. */
  const started = new Map<string, Set<string | undefined>>();
  const hits = new Map<string, number>();
  world.use(Brains).watch(SubgoalBrain, ({ role: { id }, assigned }) => {
    started.set(id, (started.get(id) ?? new Set()).add(assigned?.goal.id));
  });
  world.events.listen(
    ({ actions }) => {
      for (const id of String(actions).split(", ")) hits.set(id, (hits.get(id) ?? 0) + 1);
    },
    ["stack"],
  );
  return () => {
    const { content } = world.use(LoadedContent);
    const reached = [...started].flatMap(([id, assigned]) =>
      [...assigned].flatMap((goalId) => {
        const [role, goal] = [content.get(roleKind, id), content.get(goalKind, goalId ?? "")];
        return role ? actionsBelow(role, goalsOf(role, goal)) : [];
      }),
    );
    return Array.from(new Set(reached), ({ id, at }) => ({ label: `action ${id}`, at, hits: hits.get(id) ?? 0 }));
  };
}
