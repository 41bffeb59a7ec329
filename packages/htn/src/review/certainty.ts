import { spread } from "./graph.js";
import { type Branch, type Call, grounded, type Node, type Step } from "./network.js";

/** What is so of a domain whatever the world is like. Each answer errs only towards "it depends". */
export class Certainty {
  /** Each branch that is never planned, and the earlier one that is always planned in its place. */
  readonly shadowed: Map<Branch, Branch> = new Map();

  /** The compounds that are never refused. */
  private readonly sure: ReadonlySet<Node>;
  /** By branch: the index of its last step that may be refused, or -1. */
  private readonly lastDoubt = new Map<Branch, number>();
  private readonly viable = new Map<Node, Branch[]>();

  constructor(nodes: readonly Node[]) {
    this.sure = grounded(
      nodes,
      ({ entry, steps }) => entry.isEmpty && steps.every((step) => step.callee || step.isSure),
    );
    for (const branch of nodes.flatMap(({ branches }) => branches)) {
      this.lastDoubt.set(
        branch,
        branch.steps.findLastIndex((step) => !this.isSure(step)),
      );
    }
    // A refusal sends the planner back into compounds that are complete, to try even the branches after a sure one.
    const revisited = spread(
      nodes.filter(({ callers }) => callers.some((call) => this.mayFailAfter(call))),
      ({ calls }) => calls.map(({ callee }) => callee),
    );
    const plannable = grounded(nodes, ({ clash }) => !clash);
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

  /** Whether a task may be refused once the branch's own preconditions have held. */
  mayFail(branch: Branch): boolean {
    const [first] = branch.steps;
    return (
      this.lastDoubt.get(branch) !== -1 || (first !== undefined && !first.callee && first.task.preconditions.length > 0)
    );
  }

  /** Whether a later task of the same branch may be refused. */
  mayFailAfter({ branch, index }: Call): boolean {
    return (this.lastDoubt.get(branch) as number) > index;
  }

  /** The branches that may be part of a plan. */
  branchesOf(node: Node): readonly Branch[] {
    return this.viable.get(node) as Branch[];
  }

  private findShadowed({ branches }: Node): void {
    const settling: Branch[] = [];
    for (const branch of branches.filter(({ clash }) => !clash)) {
      const winner = settling.find(({ entry }) => branch.entry.implies(entry));
      if (winner) this.shadowed.set(branch, winner);
      else if (this.lastDoubt.get(branch) === -1) settling.push(branch);
    }
  }
}
