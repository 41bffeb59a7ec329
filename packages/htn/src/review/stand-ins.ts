import {
  alwaysPlans,
  Conditions,
  type Obstacle,
  type Operator,
  obstacleAmong,
  type Precondition,
} from "@populace/behavior";
import type { Diagnostics, Tagged } from "@populace/content";
import { type Branch, decomposable, type Node } from "./network.js";

/** Warns where an unknown tag or a stand-in disables a whole compound, or the branches after its own. */
export function reviewStandIns(nodes: readonly Node[], diagnostics: Diagnostics): void {
  const live = decomposable(nodes, (branch) => !obstacleIn(branch));
  // Compounds that can never be planned for other reasons are reported by the reviews of recursion and of branches.
  const dead = new Set([...decomposable(nodes, () => true)].filter((node) => !live.has(node)));
  const causes = new Map<Node, Obstacle>();
  for (const node of dead) {
    const obstacle = node.branches.map(obstacleIn).find(Boolean);
    if (obstacle) causes.set(node, obstacle);
  }
  for (const [node, obstacle] of causes) {
    diagnostics.warn(obstacle.tag.at, `"${node.id}" can never be carried out`, obstacle.reason);
    for (const { branch } of node.callers)
      if (dead.has(branch.owner) && !causes.has(branch.owner)) causes.set(branch.owner, obstacle);
  }
  for (const node of nodes) reviewHiddenBranches(node, diagnostics);
}

function obstacleIn({ preconditions, steps }: Branch): Obstacle | undefined {
  const tasks = steps.flatMap((step) => (step.callee ? [] : [...step.task.preconditions, step.task.operator]));
  return obstacleAmong([...preconditions, ...tasks]);
}

function alwaysSucceeds({ definition }: Tagged): boolean {
  return (definition as Operator | undefined)?.fixedResult === true;
}

/** A branch whose only possible failure is a stand-in that always succeeds is taken every time. */
function reviewHiddenBranches({ id, branches }: Node, diagnostics: Diagnostics): void {
  for (const [index, { tags, preconditions, steps }] of branches.entries()) {
    const standIn = tags.find(alwaysSucceeds);
    const isSure = steps.every(
      (step) =>
        !step.callee &&
        step.task.preconditions.every(alwaysSucceeds) &&
        (alwaysSucceeds(step.task.operator) || alwaysPlans(step.task.operator)),
    );
    if (!standIn || !isSure || steps.length === 0) continue;
    const guard = new Conditions(preconditions.filter((tag) => !alwaysSucceeds(tag)) as Tagged<Precondition>[]);
    const hidden = branches.findIndex((later, at) => at > index && later.entry.implies(guard));
    if (hidden < 0) continue;
    const message = `the stand-in for "${standIn.name}" keeps branch ${hidden} of "${id}" from being reached`;
    diagnostics.warn(standIn.at, message, `with it, branch ${index} is always taken first: give it another "result"`);
  }
}
