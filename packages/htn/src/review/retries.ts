import type { Certainty } from "./certainty.js";
import { reachableFrom } from "./graph.js";
import type { Branch, Call, Node } from "./network.js";

/** Where a task that fails to plan can make the planner backtrack and take another branch. */
export class Retries {
  /** The compounds in which, or below which, a branch that was taken can be given up for another. */
  readonly withChoice: ReadonlySet<Node>;
  /** The compounds in which, or below which, a primitive can fail to plan. */
  readonly withFailure: ReadonlySet<Node>;
  /** The compounds that can backtrack by themselves, without a later task failing. */
  private readonly withRetry: ReadonlySet<Node>;

  constructor(
    nodes: readonly Node[],
    private readonly certainty: Certainty,
  ) {
    const viable = new Set(nodes.flatMap((node) => certainty.branchesOf(node)));
    const withCallers = (isSeed: (branch: Branch, index: number, all: readonly Branch[]) => boolean): Set<Node> =>
      reachableFrom(
        nodes.filter((node) => certainty.branchesOf(node).some(isSeed)),
        ({ callers }) => callers.flatMap(({ branch }) => (viable.has(branch) ? branch.owner : [])),
      );
    this.withChoice = withCallers(hasFallback);
    this.withFailure = withCallers((branch) => certainty.mayFail(branch));
    this.withRetry = withCallers(
      (branch, index, all) =>
        (certainty.mayFail(branch) && hasFallback(branch, index, all)) ||
        branch.steps.some((step) => step.callee && this.isUndone(step)),
    );
  }

  /** Whether another branch may come to be tried within this call. */
  canRetry(call: Call): boolean {
    return this.withRetry.has(call.callee) || this.isUndone(call);
  }

  private isUndone(call: Call): boolean {
    return this.withChoice.has(call.callee) && this.certainty.mayFailAfter(call);
  }
}

function hasFallback({ guard }: Branch, index: number, all: readonly Branch[]): boolean {
  return all.some(({ entry }, at) => at > index && !entry.excludes(guard));
}
