import type { Evidence } from "@populace/behavior";
import type { CompoundReport } from "@populace/htn";
import type { Branch, HtnAccount, Primitive } from "./why-data.js";

export interface TaskNode {
  readonly task: Primitive;
  /** Its part in the running plan. */
  progress?: "done" | "running" | "background" | "ahead";
  /** The result of planning it now. */
  evidence?: Evidence;
}

export interface Rejection {
  /** The task that could not be planned. Undefined if a branch's condition failed instead. */
  readonly task?: string;
  readonly evidence: Evidence;
}

export class BranchNode {
  isInPlan = false;
  isRunning = false;
  /** True if planning now would take it. */
  isChosen = false;
  rejection: Rejection | undefined;
  private made: (TaskNode | CompoundNode)[] | undefined;

  constructor(
    readonly branch: Branch,
    private readonly domain: ReadonlyMap<string, CompoundReport>,
  ) {}

  /** Made when first asked for, since a domain may recurse. */
  get children(): readonly (TaskNode | CompoundNode)[] {
    this.made ??= this.branch.tasks.map((task) =>
      task.operator !== undefined ? { task } : compoundNode(task.compound, this.domain),
    );
    return this.made;
  }
}

export interface CompoundNode {
  readonly id: string;
  readonly compound: CompoundReport | undefined;
  readonly branches: readonly BranchNode[];
}

/** A position in a search: a child of a branch, and the position to return to after that branch. */
interface Cursor {
  readonly branch: BranchNode;
  readonly index: number;
  readonly outer: Cursor | undefined;
}

interface Choice {
  readonly node: CompoundNode;
  readonly depth: number;
  readonly taken: number;
  readonly after: Cursor | undefined;
}

function compoundNode(id: string, domain: ReadonlyMap<string, CompoundReport>): CompoundNode {
  const compound = domain.get(id);
  return { id, compound, branches: compound?.branches.map((branch) => new BranchNode(branch, domain)) ?? [] };
}

/** A root compound's tree, marked with the running plan and with the result of planning each branch now. */
export function treeOf(account: HtnAccount, compounds: readonly CompoundReport[]): CompoundNode {
  const root = compoundNode(account.root, new Map(compounds.map((compound) => [compound.id, compound])));
  markPlan(root, account);
  markSearch(root, account.search);
  return root;
}

function markPlan(root: CompoundNode, { traversal, step, background }: HtnAccount): void {
  const record = [...(traversal ?? [])];
  const running = step ?? 0;
  let tasks = 0;
  function follow({ branches }: CompoundNode): void {
    const branch = branches[record.shift() ?? -1];
    if (!branch) return;
    const first = tasks;
    for (const child of branch.children) {
      if ("branches" in child) follow(child);
      else {
        const behind = background.includes(child.task.operator) ? "background" : "done";
        child.progress = tasks < running ? behind : tasks === running ? "running" : "ahead";
        tasks++;
      }
    }
    branch.isInPlan = true;
    branch.isRunning = first <= running && running < tasks;
  }
  follow(root);
}

/** Replays the search's steps over the tree. The search may backtrack into a compound that it had already finished. */
function markSearch(root: CompoundNode, { steps, moreSteps, traversal }: HtnAccount["search"]): void {
  const choices: Choice[] = [];
  let cursor: Cursor | undefined;
  let failure: Rejection | undefined;
  function next(): TaskNode | CompoundNode | undefined {
    while (cursor && cursor.index >= cursor.branch.children.length) cursor = cursor.outer;
    const child = cursor?.branch.children[cursor.index];
    cursor &&= { ...cursor, index: cursor.index + 1 };
    return child;
  }
  function abandon(): Choice | undefined {
    const choice = choices.pop();
    if (choice) choice.node.branches[choice.taken].rejection = failure;
    return choice;
  }
  function backtrack(depth: number): CompoundNode | undefined {
    let choice = abandon();
    while (choice && (choice.depth !== depth || choice.taken + 1 === choice.node.branches.length)) choice = abandon();
    cursor = choice?.after;
    return choice?.node;
  }
  for (const step of steps) {
    if (step.kind === "task") {
      const child = next();
      if (child && "task" in child) child.evidence = step.evidence;
      if (!step.evidence.ok) failure = { task: step.task, evidence: step.evidence };
    } else if (step.kind === "branch") {
      const node = step.branch > 0 ? backtrack(step.depth) : choices.length === 0 ? root : next();
      // Just after a reload, the search and the compounds may come from different versions of the content.
      if (!node || !("branches" in node) || node.id !== step.compound || !node.branches[step.branch]) return;
      choices.push({ node, depth: step.depth, taken: step.branch, after: cursor });
      cursor = { branch: node.branches[step.branch], index: 0, outer: cursor };
      cursor.branch.rejection = undefined;
      if (step.objection) failure = { evidence: step.objection };
    }
  }
  if (moreSteps > 0) return;
  if (traversal) for (const { node, taken } of choices) node.branches[taken].isChosen = true;
  else while (choices.length > 0) abandon();
}
