import { Brains } from "@populace/behavior";
import type { CoveragePoint } from "@populace/content";
import type { World, WorldEvent } from "@populace/core";
import { type Branch, type Compound, Domain } from "../domain.js";
import { HtnBrain } from "../htn-brain.js";
import { outlineOf } from "../outline.js";
import { compoundRunBy } from "../prototypes.js";

/** Counts the adopted plans that take each branch, over the compounds that this world's brains can reach. */
export function coverBranches(world: World): () => CoveragePoint[] {
  const reachable = new Set<Compound>();
  const hits = new Map<Branch, number>();
  const notePlan = (event: WorldEvent): void => {
    const root = world.use(Domain).get(String(event.root));
    if (!root) return;
    reachable.add(root);
    const { branches } = outlineOf(root, String(event.traversal).split(",").map(Number));
    for (const branch of new Set(branches)) hits.set(branch, (hits.get(branch) ?? 0) + 1);
  };
  world.use(Brains).watch(HtnBrain, ({ root }) => reachable.add(root));
  world.events.listen(notePlan, ["plan"]);

  return () => {
    // A loop over a set also visits what is added during it.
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
