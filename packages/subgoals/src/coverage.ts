import type { CoveragePoint } from "@populace/content";
import type { World } from "@populace/core";
import { type Action, ActionTable, type Role, type Use } from "./action-table.js";
import { Minds } from "./minds.js";

function reachableActions(candidates: readonly Use[], without: Role["without"]): Set<Action> {
  const reached = new Set<Action>();
  const reach = (uses: readonly Use[]): void => {
    for (const { action } of uses) if (!without.has(action)) reached.add(action);
  };
  reach(candidates);
  // A set's loop also visits what is added during it.
  for (const { discover, conditions, children } of reached)
    reach([...discover, ...conditions.flatMap(({ resolvers }) => resolvers), ...children]);
  return reached;
}

/** Counts the accepted stacks that each action was in, over the actions that this world's brains can reach. */
export function coverActions(world: World): () => CoveragePoint[] {
  const minds = world.use(Minds);
  const roles = new Set<Role>();
  const goals = new Set<string>();
  const hits = new Map<string, number>();
  const noteRoles = (): void => {
    for (const entity of minds.members()) if (minds.mind[entity]) roles.add(minds.mind[entity].role);
  };
  noteRoles();
  world.events.listen(noteRoles, ["spawned"]);
  world.events.listen(({ goal, entity }) => !minds.has[world.withId(entity ?? 0)] && goals.add(String(goal)), ["goal"]);
  world.events.listen(
    ({ actions }) => {
      for (const id of String(actions).split(", ")) hits.set(id, (hits.get(id) ?? 0) + 1);
    },
    ["stack"],
  );
  return () => {
    const ofRoles = [...roles].flatMap(({ goals: own, without }) => [
      ...reachableActions(
        own.flatMap(({ candidates }) => candidates),
        without,
      ),
    ]);
    const ofGuests = reachableActions(
      [...goals].flatMap((id) => world.use(ActionTable).goals.get(id)?.candidates ?? []),
      new Set(),
    );
    return Array.from(new Set([...ofRoles, ...ofGuests]), ({ id, at }) => ({
      label: `action ${id}`,
      at,
      hits: hits.get(id) ?? 0,
    }));
  };
}
