import type { Diagnostics } from "@populace/content";
import type { Certainty } from "./certainty.js";
import type { Branch, Node } from "./network.js";

export function reviewBranches(nodes: readonly Node[], { shadowed }: Certainty, diagnostics: Diagnostics): void {
  for (const { id, at, branches } of nodes) {
    if (branches.length === 0) diagnostics.warn(at, `"${id}" has no branches, and so can never be planned`);
    for (const [index, branch] of branches.entries()) {
      const never = `branch ${index} of "${id}" can never be reached`;
      const winner = shadowed.get(branch);
      if (branch.clash) {
        const [first, second] = branch.clash;
        const hint = `this precondition and the one on line ${first.line} cannot both hold`;
        diagnostics.warn(second, never, first.file === second.file ? hint : `${hint}, which is in ${first.file}`);
      } else if (winner) diagnostics.warn(branch.at, never, whyShadowed(winner));
      else if (branch.steps.length === 0) {
        const hint = "a plan with no primitive is no plan: to do nothing on purpose, use a NoOperator";
        diagnostics.warn(branch.at, `branch ${index} of "${id}" has no tasks`, hint);
      }
    }
  }
}

function whyShadowed({ at, entry }: Branch): string {
  return entry.isEmpty
    ? `the branch on line ${at.line} comes first and cannot fail: move that one down, or give it a precondition`
    : `the branch on line ${at.line} comes first, holds whenever this one does, and cannot fail: move this one above it`;
}
