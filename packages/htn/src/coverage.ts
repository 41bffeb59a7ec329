import type { CoveragePoint } from "@populace/content";
import type { World, WorldEvent } from "@populace/core";
import { type Branch, type Compound, Domain } from "./domain.js";
import { HTNComponent } from "./htn-component.js";
import { compoundRunBy } from "./run-compound.js";

/** Counts the adopted plans that take each branch, over the compounds that this world's brains can reach. */
export function coverBranches(world: World): () => CoveragePoint[] {
  const brains = world.use(HTNComponent);
  const reachable = new Set<Compound>();
  const hits = new Map<Branch, number>();
  const noteRoots = (): void => {
    for (const entity of brains.members()) if (brains.root[entity]) reachable.add(brains.root[entity]);
  };
  const notePlan = (event: WorldEvent): void => {
    const root = world.use(Domain).get(String(event.root));
    if (!root) return;
    reachable.add(root);
    for (const branch of branchesTaken(root, String(event.traversal).split(",").map(Number))) {
      hits.set(branch, (hits.get(branch) ?? 0) + 1);
    }
  };
  noteRoots();
  world.events.listen(noteRoots, ["spawned"]);
  world.events.listen(notePlan, ["plan"]);

  return () => {
    noteRoots();
    // A set's loop also visits what is added during it.
    for (const { branches } of reachable) {
      for (const { compound, task } of branches.flatMap(({ steps }) => steps)) {
        const next = task ? world.use(Domain).get(compoundRunBy(task) ?? "") : compound;
        if (next) reachable.add(next);
      }
    }
    return [...reachable].flatMap(({ id, branches }) =>
      branches.map((branch, index) => ({ label: `${id} branch ${index}`, at: branch.at, hits: hits.get(branch) ?? 0 })),
    );
  };
}

/** A record lists its choices depth first, and left to right. */
function branchesTaken(root: Compound, record: readonly number[]): Set<Branch> {
  const taken = new Set<Branch>();
  const pending = [root];
  for (const choice of record) {
    const branch = (pending.pop() as Compound).branches[choice];
    taken.add(branch);
    pending.push(...branch.steps.flatMap(({ compound }) => compound ?? []).reverse());
  }
  return taken;
}
