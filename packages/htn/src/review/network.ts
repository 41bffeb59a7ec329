import { alwaysPlans, Conditions, type TaskFields } from "@populace/behavior";
import type { Content, Location, Tagged } from "@populace/content";
import { type BranchFields, compoundKind, type TaskEntry, tagsOf } from "../prototypes.js";

/** A compound as written, with links to its callers and its callees. */
export interface Node {
  readonly id: string;
  readonly at: Location;
  readonly branches: Branch[];
  /** Its own calls of compounds, and the calls of it. */
  readonly calls: Call[];
  readonly callers: Call[];
}

export interface Branch {
  readonly owner: Node;
  readonly at: Location;
  readonly tags: readonly Tagged[];
  /** Its own preconditions, as written and as claims that can be compared. */
  readonly preconditions: readonly Tagged[];
  readonly guard: Conditions;
  /** What is tested before anything has had an effect: its own preconditions, and those of a first primitive. */
  readonly entry: Conditions;
  /** Two preconditions, anywhere in it, that are tested together and cannot both hold. */
  readonly clash: readonly [Location, Location] | undefined;
  readonly steps: Step[];
}

export interface Call {
  readonly callee: Node;
  readonly branch: Branch;
  readonly index: number;
  readonly at: Location;
}

export interface Primitive {
  readonly callee?: undefined;
  readonly task: TaskFields;
  /** It is always planned, given that its branch's `entry` holds. */
  readonly isSure: boolean;
}

export type Step = Call | Primitive;

/** By id, in the order of ids. */
export function networkOf(content: Content): Map<string, Node> {
  const sources = content.all(compoundKind);
  const nodes = new Map(
    sources.map(({ id, at }): [string, Node] => [id, { id, at, branches: [], calls: [], callers: [] }]),
  );
  for (const { id, branches } of sources)
    for (const branch of branches) addBranch(nodes.get(id) as Node, branch, nodes);
  return nodes;
}

function primitiveOf(entry: TaskEntry): TaskFields | undefined {
  if ("primitive" in entry) return entry.primitive;
  return entry.named.kind === compoundKind.type ? undefined : (entry.named.value as TaskFields);
}

function addBranch(owner: Node, { preconditions, tasks, at }: BranchFields, nodes: ReadonlyMap<string, Node>): void {
  const primitives = tasks.map(primitiveOf);
  const entry = new Conditions([...preconditions, ...(primitives[0]?.preconditions ?? [])]);
  const later = primitives.slice(1).map((task) => task && new Conditions(task.preconditions).clash);
  const tags = [...preconditions, ...primitives.flatMap((task) => (task ? tagsOf(task) : []))];
  const clash = entry.clash ?? later.find(Boolean);
  const branch: Branch = {
    owner,
    at,
    tags,
    preconditions,
    guard: new Conditions(preconditions),
    entry,
    clash,
    steps: [],
  };
  owner.branches.push(branch);
  for (const [index, written] of tasks.entries()) {
    const task = primitives[index];
    if (task) {
      branch.steps.push({
        task,
        isSure: (index === 0 || task.preconditions.length === 0) && alwaysPlans(task.operator),
      });
    } else if ("named" in written) {
      const call = { callee: nodes.get(written.named.id) as Node, branch, index, at: written.named.at };
      branch.steps.push(call);
      owner.calls.push(call);
      call.callee.callers.push(call);
    }
  }
}

/** The compounds that can be decomposed to the end by eligible branches alone. The seeds count as decomposed. */
export function decomposable(
  nodes: readonly Node[],
  isEligible: (branch: Branch) => boolean,
  seeds: Node[] = [],
): Set<Node> {
  const found = new Set(seeds);
  const callsLeft = new Map<Branch, number>();
  for (const branch of nodes.flatMap(({ branches }) => branches).filter(isEligible)) {
    callsLeft.set(branch, branch.steps.filter(({ callee }) => callee).length);
    if (callsLeft.get(branch) === 0) found.add(branch.owner);
  }
  for (const node of found) {
    for (const { branch } of node.callers) {
      const left = callsLeft.get(branch);
      if (left !== undefined) callsLeft.set(branch, left - 1);
      if (left === 1) found.add(branch.owner);
    }
  }
  return found;
}
