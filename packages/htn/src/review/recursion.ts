import type { Diagnostics } from "@populace/content";
import { compoundRunBy } from "../prototypes.js";
import type { Certainty } from "./certainty.js";
import { shortestCycle, stronglyConnected } from "./graph.js";
import { type Call, decomposable, type Node } from "./network.js";

const MAX_NAMED = 12;
const NO_WAY_OUT = "every branch leads back here: add one that does not recurse";
const NEVER_TAKEN =
  "the first branch is always taken, so no later one can end it: put the way out first, or give this one a precondition";

/** Reports the cycles from which no plan can ever come. */
export function reviewRecursion(nodes: readonly Node[], certainty: Certainty, diagnostics: Diagnostics): void {
  const finite = decomposable(
    nodes,
    () => true,
    nodes.filter(({ branches }) => branches.length === 0),
  );
  const endless = nodes.filter((node) => !finite.has(node));
  const trapped = ({ calls }: Node): Call[] => calls.filter(({ callee }) => !finite.has(callee));
  for (const members of cyclesOf(endless, trapped)) {
    // A cycle that leads on to another is not reported, since mending the other may give it an exit.
    const isLast = [...members].every((node) => trapped(node).every(({ callee }) => members.has(callee)));
    if (isLast) report(members, trapped, NO_WAY_OUT, diagnostics);
  }
  const forced = (node: Node): Call[] => (finite.has(node) ? certainCalls(node, certainty) : []);
  for (const members of cyclesOf(finite, forced)) report(members, forced, NEVER_TAKEN, diagnostics);
  for (const { id, branches } of nodes) {
    const again = branches.map(({ tags }) => tags.find((tag) => compoundRunBy(tag) === id && !tag.written.until));
    if (again[0] && again.every(Boolean))
      diagnostics.warn(again[0].at, `"${id}" runs itself with no way out`, NO_WAY_OUT);
  }
}

/** The calls that planning a compound always makes before any task can fail. */
function certainCalls({ branches: [first] }: Node, certainty: Certainty): Call[] {
  if (!first?.entry.isEmpty) return [];
  const fallible = first.steps.findIndex((step) => !certainty.isSure(step));
  return first.steps.slice(0, fallible < 0 ? undefined : fallible + 1).filter((step) => step.callee !== undefined);
}

function cyclesOf(nodes: Iterable<Node>, callsOf: (node: Node) => Call[]): Set<Node>[] {
  const next = (node: Node): Node[] => callsOf(node).map(({ callee }) => callee);
  return stronglyConnected(nodes, next)
    .filter(([first, second]) => second !== undefined || next(first).includes(first))
    .map((members) => new Set(members));
}

/** Reports a cycle once in each file that it runs through, since some of them may not be the author's to change. */
function report(members: Set<Node>, callsOf: (node: Node) => Call[], hint: string, diagnostics: Diagnostics): void {
  const start = [...members].reduce((least, node) => (node.id < least.id ? node : least));
  const within = (node: Node): Node[] => callsOf(node).flatMap(({ callee }) => (members.has(callee) ? callee : []));
  const cycle = shortestCycle(start, within) as Node[];
  const ids = cycle.slice(0, MAX_NAMED).map(({ id }) => id);
  if (cycle.length > MAX_NAMED) ids.push(`${cycle.length - MAX_NAMED} more`);
  const files = new Set<string>();
  for (const [index, node] of cycle.entries()) {
    if (files.has(node.at.file)) continue;
    files.add(node.at.file);
    const { at } = callsOf(node).find(({ callee }) => callee === cycle[(index + 1) % cycle.length]) as Call;
    diagnostics.error(at, `recursion without an exit: ${[...ids, start.id].join(" > ")}`, hint);
  }
}
