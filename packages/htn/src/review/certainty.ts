import { reachableFrom } from "./graph.js";
import { type Branch, type Call, decomposable, type Node, type Step } from "./network.js";

/** What holds for a domain in every state of the world. Where it cannot tell, it answers that a task may fail. */
export class Certainty {
  /** Each branch that is never planned, and the earlier one that is always planned in its place. */
  readonly shadowed: Map<Branch, Branch> = new Map();

  /** The compounds that can always be planned. */
  private readonly sure: ReadonlySet<Node>;
  /** By branch: the index of its last step that may fail to plan, or -1. */
  private readonly lastFallible = new Map<Branch, number>();
  private readonly viable = new Map<Node, Branch[]>();

  constructor(nodes: readonly Node[]) {
    this.sure = decomposable(
      nodes,
      ({ entry, steps }) => entry.isEmpty && steps.every((step) => step.callee || step.isSure),
    );
    for (const branch of nodes.flatMap(({ branches }) => branches)) {
      this.lastFallible.set(
        branch,
        branch.steps.findLastIndex((step) => !this.isSure(step)),
      );
    }
    // A failure makes the planner backtrack into finished compounds, where it tries even the branches after a sure one.
    const revisited = reachableFrom(
      nodes.filter(({ callers }) => callers.some((call) => this.mayFailAfter(call))),
      ({ calls }) => calls.map(({ callee }) => callee),
    );
    const plannable = decomposable(nodes, ({ clash }) => !clash);
    for (const node of nodes) {
      if (!revisited.has(node)) this.findShadowed(node);
      const isViable = (branch: Branch): boolean =>
        !branch.clash &&
        !this.shadowed.has(branch) &&
        branch.steps.every(({ callee }) => !callee || plannable.has(callee));
      this.viable.set(node, node.branches.filter(isViable));
    }
  }

  isSure(step: Step): boolean {
    return step.callee ? this.sure.has(step.callee) : step.isSure;
  }

  /** Whether a task may fail to plan once the branch's own preconditions have held. */
  mayFail(branch: Branch): boolean {
    const [first] = branch.steps;
    return (
      this.lastFallible.get(branch) !== -1 ||
      (first !== undefined && !first.callee && first.task.preconditions.length > 0)
    );
  }

  /** Whether a later task of the same branch may fail to plan. */
  mayFailAfter({ branch, index }: Call): boolean {
    return (this.lastFallible.get(branch) as number) > index;
  }

  /** The branches that may be part of a plan. */
  branchesOf(node: Node): readonly Branch[] {
    return this.viable.get(node) as Branch[];
  }

  private findShadowed({ branches }: Node): void {
    const infallible: Branch[] = [];
    for (const branch of branches.filter(({ clash }) => !clash)) {
      const winner = infallible.find(({ entry }) => branch.entry.implies(entry));
      if (winner) this.shadowed.set(branch, winner);
      else if (this.lastFallible.get(branch) === -1) infallible.push(branch);
    }
  }
}
